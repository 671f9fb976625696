//! Every job under one type, to be sent to a worker.

use crowdseg_analysis::FitJob;
use crowdseg_core::Progress;
use js_sys::Array;
use serde::{Deserialize, Serialize};

use super::compute::Compute;
use super::export::Export;
use super::jobs::{
    Add, ComparePairs, Examine, Explain, LeaveOut, OpenProject, OpenUp, Read, Redact, Refit, SlimZip, WarmUp,
    WriteConversations, Zip,
};
use super::packing::Unpacker;
use super::parcel;

macro_rules! jobs {
    ($($job:ident,)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyJob {
            $($job(Box<$job>),)*
        }

        impl AnyJob {
            pub(super) fn work(self, rest: Unpacker, files: Vec<Vec<u8>>, progress: Progress) -> Array {
                match self {
                    $(Self::$job(job) => parcel::answer(*job, rest, files, progress),)*
                }
            }
        }

        $(impl From<$job> for AnyJob {
            fn from(job: $job) -> Self {
                Self::$job(Box::new(job))
            }
        })*
    };
}

jobs! {
    WarmUp,
    Read,
    Add,
    SlimZip,
    OpenProject,
    FitJob,
    Refit,
    Explain,
    OpenUp,
    LeaveOut,
    ComparePairs,
    Redact,
    WriteConversations,
    Zip,
    Examine,
    Compute,
    Export,
}
