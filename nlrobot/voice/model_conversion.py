"""Conversion of a Whisper model to CTranslate2's format, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

from nlrobot.voice.errors import import_optional

_PURPOSE = "Converting a speech model"


def convert_model(source_directory: Path, output_directory: Path) -> None:
    """Write the safetensors model in `source_directory` to `output_directory` as int8.

    `output_directory` must be empty. Raises OSError, ValueError, LookupError or TypeError if the files are not a
    complete Whisper model.
    """
    config = _read_json(source_directory / "config.json")
    spec = import_optional("ctranslate2.specs", _PURPOSE).WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = _Weights(source_directory / "model.safetensors")
    _load_stack(spec.encoder, weights, "encoder")
    _load_layer(spec.encoder.conv1, weights, "encoder.conv1")
    _load_layer(spec.encoder.conv2, weights, "encoder.conv2")
    _load_stack(spec.decoder, weights, "decoder")
    # Whisper ties its input embedding and output projection weights.
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = spec.decoder.embeddings.weight

    spec.register_vocabulary(_build_vocabulary(_read_json(source_directory / "tokenizer.json"), config["vocab_size"]))
    generation_path = source_directory / "generation_config.json"
    _apply_settings(spec.config, config | (_read_json(generation_path) if generation_path.exists() else {}))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(output_directory))
    shutil.copyfile(source_directory / "tokenizer.json", output_directory / "tokenizer.json")
    # Without this, faster-whisper assumes 80 mel bins, but large-v3 has 128.
    preprocessor_config = {"feature_size": config["num_mel_bins"]}
    (output_directory / "preprocessor_config.json").write_text(json.dumps(preprocessor_config), encoding="utf-8")


class _Weights:
    """A model's tensors by name, loaded lazily."""

    def __init__(self, path: Path) -> None:
        safetensors = import_optional("safetensors", _PURPOSE)
        import_optional("ml_dtypes", _PURPOSE)  # registers the bfloat16 dtype with numpy
        try:
            self._file = safetensors.safe_open(path, "numpy")
        except safetensors.SafetensorError as error:
            raise ValueError(f"{path.name} can't be read") from error
        self._names = {name.removeprefix("model."): name for name in self._file.keys()}  # noqa: SIM118

    def __getitem__(self, name: str) -> Any:
        return self._file.get_tensor(self._names[name]).astype("float32")


def _load_stack(stack: Any, weights: _Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _load_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for index, layer in enumerate(stack.layer):
        prefix = f"{name}.layers.{index}"
        _load_attention(layer.self_attention, weights, f"{prefix}.self_attn", ["qkv"])
        if name == "decoder":
            _load_attention(layer.attention, weights, f"{prefix}.encoder_attn", ["q", "kv"])
        _load_layer(layer.ffn.linear_0, weights, f"{prefix}.fc1")
        _load_layer(layer.ffn.linear_1, weights, f"{prefix}.fc2")
        _load_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")


def _load_attention(attention: Any, weights: _Weights, name: str, groups: list[str]) -> None:
    """Load `attention`. Each of `groups` lists the q, k, v projections fused in one matrix."""
    numpy = import_optional("numpy", _PURPOSE)
    biases = {projection: weights[f"{name}.{projection}_proj.bias"] for projection in "qv"}
    biases["k"] = numpy.zeros_like(biases["v"])  # Whisper's key projection has no bias.
    for linear, group in zip(attention.linear[:-1], groups, strict=True):
        linear.weight = numpy.concatenate([weights[f"{name}.{projection}_proj.weight"] for projection in group])
        linear.bias = numpy.concatenate([biases[projection] for projection in group])
    _load_layer(attention.linear[-1], weights, f"{name}.out_proj")
    _load_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _load_layer(layer: Any, weights: _Weights, name: str) -> None:
    layer.weight, layer.bias = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _load_norm(norm: Any, weights: _Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _build_vocabulary(tokenizer: dict[str, Any], vocabulary_size: int) -> list[str]:
    tokens_by_id = {token_id: token for token, token_id in tokenizer["model"]["vocab"].items()}
    tokens_by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    tokens = [tokens_by_id[token_id] for token_id in range(min(vocabulary_size, len(tokens_by_id)))]
    # Older tokenizers omit the timestamp tokens, which come last, at 20 ms intervals.
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(vocabulary_size - len(tokens))]


def _apply_settings(config: Any, settings: dict[str, Any]) -> None:
    config.suppress_ids = settings.get("suppress_tokens") or []
    config.suppress_ids_begin = settings.get("begin_suppress_tokens") or []
    config.lang_ids = sorted(
        settings.get("lang_to_id", {}).values()
    )  # The list is empty for an English-only (.en) model.
    layer_count, head_count = settings["decoder_layers"], settings["decoder_attention_heads"]
    config.alignment_heads = settings.get("alignment_heads") or [
        (layer, head) for layer in range(layer_count // 2, layer_count) for head in range(head_count)
    ]


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))
