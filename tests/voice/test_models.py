"""Tests for downloading and converting speech models."""

import hashlib
import json
import os
import shutil
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from nlrobot.files import get_data_directory
from nlrobot.voice import models
from nlrobot.voice.errors import VoiceError
from nlrobot.voice.models import prepare_model
from nlrobot.voice.recognition import Recogniser


def ignore_progress(line):
    pass


@pytest.fixture
def source_model(tmp_path, numpy):
    """A minimal Whisper model with the layout of the .en models."""
    pytest.importorskip("ctranslate2")
    width = 8
    tokens = ["a", "b", "<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"]
    shapes = {
        "encoder.embed_positions.weight": (1500, width),
        "decoder.embed_positions.weight": (448, width),
        "decoder.embed_tokens.weight": (len(tokens) + 2, width),
    }
    layers = {"encoder.conv1": (width, 80, 3), "encoder.conv2": (width, width, 3)}
    for component, attention_types in [("encoder", ["self"]), ("decoder", ["self", "encoder"])]:
        layer = f"{component}.layers.0"
        layers |= dict.fromkeys([f"{component}.layer_norm", f"{layer}.final_layer_norm"], (width,))
        layers |= dict.fromkeys([f"{layer}.fc1", f"{layer}.fc2"], (width, width))
        for attention_type in attention_types:
            layers[f"{layer}.{attention_type}_attn_layer_norm"] = (width,)
            for projection in ("q", "k", "v", "out"):
                layers[f"{layer}.{attention_type}_attn.{projection}_proj"] = (width, width)
    for name, shape in layers.items():
        shapes[f"{name}.weight"] = shape
        if not name.endswith("k_proj"):
            shapes[f"{name}.bias"] = (width,)
    index, data = {}, b""
    for name, shape in shapes.items():
        start = len(data)
        data += numpy.random.default_rng(start).random(shape).astype("<f2").tobytes()
        index[f"model.{name}"] = {"dtype": "F16", "shape": shape, "data_offsets": [start, len(data)]}
    model_directory = tmp_path / "original"
    model_directory.mkdir()
    header = json.dumps(index).encode()
    (model_directory / "model.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + data)
    dimensions = {"encoder_layers": 1, "encoder_attention_heads": 2, "num_mel_bins": 80}
    dimensions |= {"decoder_layers": 1, "decoder_attention_heads": 2, "vocab_size": len(tokens) + 2}
    vocabulary = {token: token_id for token_id, token in enumerate(tokens)}
    for name, content in {
        "config": dimensions | {"suppress_tokens": [0], "begin_suppress_tokens": [2]},
        "generation_config": {"suppress_tokens": [1], "alignment_heads": [[0, 1]]},
        "tokenizer": {"model": {"vocab": vocabulary}, "added_tokens": []},
    }.items():
        (model_directory / f"{name}.json").write_text(json.dumps(content))
    return model_directory


@pytest.fixture
def hub_requests(source_model, monkeypatch):
    """The request log of a fake hub that serves `source_model`, with weights over HTTP."""
    hub_module = pytest.importorskip("huggingface_hub")
    requests = []

    def list_files(name):
        requests.append(name)
        return [*(path.name for path in source_model.iterdir()), "pytorch_model.bin"]

    def download_file(name, file, local_dir, tqdm_class):
        requests.append(file)
        local_dir.mkdir(exist_ok=True)
        shutil.copy(source_model / file, local_dir)

    class WeightsHandler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            data = (source_model / self.path[1:]).read_bytes()
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(206 if start else 200)
            self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
            self.send_header("Content-Length", len(data) - start)
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
            self.end_headers()
            return data, start

        def do_GET(self):
            data, start = self.do_HEAD()
            requests.append(self.path[1:] + (f" from {start}" if start else ""))
            self.wfile.write(data[start:])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), WeightsHandler) as server:
        base_url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(hub_module, "list_repo_files", list_files)
        monkeypatch.setattr(hub_module, "hf_hub_download", download_file)
        monkeypatch.setattr(hub_module, "hf_hub_url", lambda name, file: f"{base_url}/{file}")
        monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 1000)
        # Override the environment's timeout, which is set for the real hub and may be too large for select().
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 10)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield requests
        server.shutdown()


def test_conversion_preserves_model_settings(source_model):
    import ctranslate2

    model_directory = prepare_model(str(source_model), ignore_progress)
    assert model_directory.parent == get_data_directory() / "speech-models"
    assert not ctranslate2.models.Whisper(str(model_directory)).is_multilingual
    config = json.loads((model_directory / "config.json").read_text())
    assert (config["suppress_ids"], config["suppress_ids_begin"]) == ([1], [2])
    assert config["alignment_heads"] == [[0, 1]]
    assert json.loads((model_directory / "vocabulary.json").read_text())[-2:] == ["<|0.00|>", "<|0.02|>"]
    assert prepare_model(str(model_directory), ignore_progress) == model_directory


def test_bfloat16_model_is_converted(source_model):
    from ml_dtypes import bfloat16
    from safetensors.numpy import load, save

    path = source_model / "model.safetensors"
    weights = load(path.read_bytes())
    path.write_bytes(save({name: tensor.astype(bfloat16) for name, tensor in weights.items()}))
    assert (prepare_model(str(source_model), ignore_progress) / "model.bin").exists()


def test_modified_model_is_reconverted(source_model):
    first_directory = prepare_model(str(source_model), ignore_progress)
    assert prepare_model(str(source_model), pytest.fail) == first_directory
    os.utime(source_model / "model.safetensors", (0, 0))
    assert prepare_model(str(source_model), ignore_progress) != first_directory


def test_download_reports_progress_and_is_cached(hub_requests, capfd):
    lines = []
    model_directory = prepare_model("some/model", lines.append)
    assert lines[:-1] == [f"Downloading some/model: {n}%" for n in range(0, 101, 10)]
    assert capfd.readouterr() == ("", "")
    hub_requests.clear()
    assert prepare_model("some/model", pytest.fail) == model_directory
    assert hub_requests == []


def test_preconverted_model_skips_conversion(hub_requests, source_model):
    shutil.copytree(prepare_model(str(source_model), ignore_progress), source_model, dirs_exist_ok=True)
    lines = []
    assert (prepare_model("some/model", lines.append) / "vocabulary.json").exists()
    assert "model.safetensors" not in hub_requests
    assert lines[-1].endswith("100%")


def test_concurrent_callers_share_download(hub_requests):
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(prepare_model, ["some/model"] * 3, [ignore_progress] * 3))) == 1
    assert hub_requests.count("model.safetensors") == 1


def test_interrupted_conversion_is_discarded(hub_requests, monkeypatch):
    def interrupt_conversion(source_directory, target_directory):
        (target_directory / "model.bin").write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(models, "convert_model", interrupt_conversion)
        with pytest.raises(KeyboardInterrupt):
            prepare_model("some/model", ignore_progress)
    stale_directory = get_data_directory() / "speech-models" / "some--model.v1.partial" / "converted"
    stale_directory.mkdir(parents=True)
    assert (prepare_model("some/model", ignore_progress) / "model.bin").read_bytes() != b"half"
    assert not stale_directory.exists()


def interrupt_download():
    def fail_at_50_percent(line):
        if line.endswith(" 50%"):
            raise ConnectionError("the network went")

    with pytest.raises(VoiceError, match="carry on from where"):
        prepare_model("some/model", fail_at_50_percent)
    (partial_file,) = get_data_directory().glob("speech-models/*.download/model.safetensors.*")
    return partial_file


def test_failed_download_is_resumed(hub_requests, source_model):
    byte_count = interrupt_download().stat().st_size
    assert byte_count / (source_model / "model.safetensors").stat().st_size == pytest.approx(0.5, 0.1)
    assert (prepare_model("some/model", ignore_progress) / "model.bin").exists()
    assert hub_requests[-1] == f"model.safetensors from {byte_count}"
    assert not [*get_data_directory().glob("speech-models/*.download")]


def test_stale_partial_download_is_not_resumed(hub_requests, source_model):
    interrupt_download()
    path = source_model / "model.safetensors"
    path.write_bytes(path.read_bytes()[:-2] + b"\0\0")
    prepare_model("some/model", ignore_progress)
    assert hub_requests[-1] == "model.safetensors"


def test_corrupt_partial_download_is_refetched(hub_requests):
    partial_file = interrupt_download()
    partial_file.write_bytes(partial_file.read_bytes()[:-2] + b"??")
    with pytest.raises(VoiceError, match="came damaged"):
        prepare_model("some/model", ignore_progress)
    assert (prepare_model("some/model", ignore_progress) / "model.bin").exists()


def test_download_error_mentions_network(hub_requests, monkeypatch):
    def raise_connection_error(name):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.list_repo_files", raise_connection_error)
    with pytest.raises(VoiceError, match=r"no route.*internet"):
        prepare_model("some/model", ignore_progress)


@pytest.mark.parametrize("byte_count", [0, 5, 500, -1])
def test_truncated_model_is_rejected(source_model, byte_count):
    path = source_model / "model.safetensors"
    path.write_bytes(path.read_bytes()[:byte_count])
    with pytest.raises(VoiceError, match="damaged"):
        prepare_model(str(source_model), ignore_progress)


@pytest.mark.parametrize("name", ["", "base", "../nowhere", "/no/such/folder", "."])
def test_invalid_model_name_is_rejected_offline(name):
    with pytest.raises(VoiceError, match="folder"):
        prepare_model(name, pytest.fail)


def test_unloadable_model_raises_error(source_model):
    pytest.importorskip("faster_whisper")
    (source_model / "model.bin").write_bytes(b"half")
    with pytest.raises(VoiceError, match="can't open the speech model"):
        Recogniser(str(source_model)).load()
