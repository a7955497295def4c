"""Whisper's text as numbers: byte-pair encoding over the model's own vocabulary."""

from collections.abc import Sequence

import tiktoken

_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
# The vocabulary writes each byte that does not print as a letter from U+0100 on.
_HIDDEN = [byte for byte in range(256) if byte == 32 or not chr(byte).isprintable()]
_TO_BYTES = {256 + rank: byte for rank, byte in enumerate(_HIDDEN)}


class Tokens:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.end = vocabulary.index("<|endoftext|>")
        """It ends a text, and all lower numbers are text."""
        self.special = {
            token.strip("<|>"): number
            for number, token in enumerate(vocabulary[self.end :], self.end)
        }
        self.no_speech = self.special["notimestamps"] - 1  # its name varies with the model
        ranks = {
            token.translate(_TO_BYTES).encode("latin-1"): number
            for number, token in enumerate(vocabulary[: self.end])
        }
        self._encoding = tiktoken.Encoding(
            "whisper", pat_str=_WORDS, mergeable_ranks=ranks, special_tokens={}
        )

    def encode(self, text: str) -> list[int]:
        return self._encoding.encode_ordinary(f" {text}")

    def decode(self, numbers: Sequence[int]) -> str:
        return self._encoding.decode([one for one in numbers if one < self.end]).strip()
