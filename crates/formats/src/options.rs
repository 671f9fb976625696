//! Enums that a menu or a flag can be built from.

/// Declares an enum with `ALL`, `name`, `label` and `from_name`. Each variant's label is also its documentation.
macro_rules! options {
    ($(#[$meta:meta])* $kind:ident { $($(#[$inner:meta])* $variant:ident = $name:literal, $label:literal;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $kind {
            $(#[doc = $label] $(#[$inner])* $variant,)*
        }

        impl $kind {
            /// Every value, in the order of a menu.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name for programs and flags.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Its wording for people.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }

            /// The value with this [`name`](Self::name).
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }
    };
}
