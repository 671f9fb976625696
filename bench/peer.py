"""Prints the seconds that crowd-kit's DawidSkene takes at its defaults, one fit per conversation, reading excluded."""

import sys
import time

import pandas
from crowdkit.aggregation import DawidSkene


def seconds_to_fit(path: str) -> float:
    labels = pandas.read_csv(path).rename(columns={"annotator": "worker", "utterance": "task"})
    conversations = [rows[["task", "worker", "label"]] for _, rows in labels.groupby("conversation")]
    start = time.perf_counter()
    for rows in conversations:
        DawidSkene().fit(rows)
    return time.perf_counter() - start


if __name__ == "__main__":
    print(seconds_to_fit(sys.argv[1]))
