"""Whisper's published weights, fetched once and rewritten as 8-bit CTranslate2 models."""

import hashlib
import json
import logging
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from filelock import FileLock

from agent_planner.errors import BadInput
from agent_planner.files import cache_folder, read_text

logger = logging.getLogger(__name__)

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_FORMAT = 1


def prepared(name: str) -> Path:
    """The folder of the converted model. `name` is a Hugging Face model, or a folder of `FILES`.

    Only the first use of a name reaches the network.
    """
    local = Path(name).expanduser()
    identity = _identity(local) if local.is_dir() else name
    digest = hashlib.sha256(f"{_FORMAT} {identity}".encode()).hexdigest()[:12]
    folder = cache_folder("speech") / f"{local.name[:40]}-{digest}"
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            source = local if local.is_dir() else _download(name)
            logger.info("Preparing the speech model %s; this is done once.", name)
            with TemporaryDirectory(dir=folder.parent) as scratch:
                written = Path(scratch) / "model"
                written.mkdir()
                try:
                    _convert(source, written)
                except OSError as error:
                    raise BadInput(f"cannot prepare the speech model {name}: {error}") from None
                except Exception as error:  # safetensors raises nothing narrower
                    raise BadInput(
                        f"{name}: not a multilingual Whisper model ({error!r})"
                    ) from None
                written.rename(folder)
    return folder


def _identity(folder: Path) -> str:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise BadInput(f"{folder}: a Whisper model's folder also holds {', '.join(missing)}")
    weights = (folder / "model.safetensors").stat()
    return f"{folder.resolve()} {weights.st_size} {weights.st_mtime_ns}"


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    logger.info("Fetching the speech model %s from Hugging Face.", name)
    try:
        return [Path(hf_hub_download(name, file)) for file in FILES][-1].parent
    except Exception as error:  # the HTTP library, and so its errors, vary with the version
        raise BadInput(
            f"the speech model {name} is not a folder, and could not be fetched from Hugging Face: "
            f"{str(error).strip().partition(chr(10))[0]}"
        ) from None


def _convert(source: Path, folder: Path) -> None:
    """What CTranslate2's own converter does, without the torch that it needs."""
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file

    config, generation, tokenizer = (json.loads(read_text(source / name)) for name in FILES[:3])
    languages = sorted(generation["lang_to_id"].values())
    sides = ("encoder", "decoder")
    spec = WhisperSpec(
        *(config[f"{side}_{size}"] for side in sides for size in ("layers", "attention_heads"))
    )
    _fill(spec, _Weights(load_file(source / "model.safetensors")))
    spec.config.lang_ids = languages
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = [(0, 0)]  # `align` needs one; only its probabilities are used
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    spec.register_vocabulary([tokens.get(i, f"<|{i}|>") for i in range(config["vocab_size"])])
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))


class _Weights:
    def __init__(self, tensors: Mapping[str, Any]) -> None:
        self._tensors = tensors

    def __getitem__(self, name: str) -> Any:
        return self._tensors[f"model.{name}"].astype(np.float32, copy=False)

    def linear(self, spec: Any, *names: str) -> None:
        """Several projections of one input are stacked. Those of keys have no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def attention(self, spec: Any, name: str, groups: tuple[str, ...]) -> None:
        for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in group.split()))
        self.norm(spec.layer_norm, f"{name}_layer_norm")


def _fill(spec: Any, weights: _Weights) -> None:
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        weights.norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            weights.attention(layer.self_attention, f"{name}.self_attn", ("q k v",))
            if side == "decoder":
                weights.attention(layer.attention, f"{name}.encoder_attn", ("q", "k v"))
            weights.linear(layer.ffn.linear_0, f"{name}.fc1")
            weights.linear(layer.ffn.linear_1, f"{name}.fc2")
            weights.norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
