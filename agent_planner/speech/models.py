"""Whisper's published weights, fetched once and rewritten as 8-bit ONNX models."""

import hashlib
import json
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from agent_planner.errors import BadInput
from agent_planner.files import cache_folder, read_text
from agent_planner.messages import LANGUAGES

logger = logging.getLogger(__name__)

FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
_FORMAT = 2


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
    from safetensors.numpy import load_file

    from agent_planner.speech.network import decoder, encoder

    config, generation, tokenizer = (json.loads(read_text(source / name)) for name in FILES[:3])
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    vocabulary = [tokens.get(number, f"<|{number}|>") for number in range(config["vocab_size"])]
    settings = {
        "bands": config["num_mel_bins"],
        "languages": {code: generation["lang_to_id"][f"<|{code}|>"] for code in LANGUAGES},
        "never_said": generation["suppress_tokens"],
    }
    (folder / "vocabulary.json").write_text(json.dumps(vocabulary))
    (folder / "settings.json").write_text(json.dumps(settings))
    weights = load_file(source / "model.safetensors")
    for part in (encoder, decoder):
        (folder / f"{part.__name__}.onnx").write_bytes(part(config, weights).SerializeToString())
