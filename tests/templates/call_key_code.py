"""Reads "package function argument..." lines, where a text is an x and its hex, and prints each result in hex."""

import importlib
import sys


def argument(word: str) -> str | int:
    return bytes.fromhex(word[1:]).decode() if word.startswith("x") else int(word)


def main() -> None:
    sys.path.insert(0, ".")
    for line in sys.stdin:
        package, name, *words = line.split()
        function = getattr(importlib.import_module(f"{package}.row_keys"), name.replace("rowKey", "row_key"))
        try:
            print(function(*map(argument, words)).hex())
        except (ValueError, OverflowError):
            print("refused")


if __name__ == "__main__":
    main()
