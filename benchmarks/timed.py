"""One round of one task, in a new process whose caches have met only other sentences.

It reads the task as JSON, and prints the items a second. It runs on any release.
"""

import json
import sys
import time

import sem2text


def main() -> None:
    task = json.load(sys.stdin)
    if task["model"]:
        model = sem2text.load(task["model"], **task["loading"])

        def work(strings: list[str]) -> list[object]:
            return [result.text for result in model.generate(strings, beam=task["beam"])]
    else:
        from sem2text.mrs.reading import read_item

        def work(strings: list[str]) -> list[object]:
            return [read_item(string, "item").error is None for string in strings]

    work(task["warm_up"])
    start = time.perf_counter()
    results = work(task["strings"])
    # A failed item takes no time, so it earns no credit.
    print(sum(map(bool, results)) / (time.perf_counter() - start))


if __name__ == "__main__":
    main()
