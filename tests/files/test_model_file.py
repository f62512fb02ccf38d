import io
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrfix
from ocrfix.errors import InputError, ModelError
from ocrfix.model import file as model_file
from tests.samples import EVAL_OCR, TRAIN_OCR, TRAIN_TRUTH, model_bytes, save

TEXT = EVAL_OCR.read_text()


@pytest.fixture(scope="module")
def data():
    return model_bytes(ocrfix.load_model("reynaerde"))


def archive(arrays, save_arrays=np.savez):
    buffer = io.BytesIO()
    save_arrays(buffer, **arrays)
    return buffer.getvalue()


def test_the_same_input_gives_the_same_bytes(data, tmp_path):
    ocrfix.train(ocr=TRAIN_OCR, truth=TRAIN_TRUTH, output=tmp_path / "model")
    assert (tmp_path / "model").read_bytes() == data
    assert model_bytes(ocrfix.load_model(tmp_path / "model")) == data


@pytest.mark.parametrize("method", ["context", "maxihmm"])
def test_a_saved_model_corrects_as_before(data, tmp_path, method):
    path = save(tmp_path / "model", data)
    result = ocrfix.correct(TEXT, path, method=method)
    assert result == ocrfix.correct(TEXT, "reynaerde", method=method)
    assert result.text != TEXT


def test_a_pipeline_can_be_sent_to_another_process(data, tmp_path):
    for model in ("reynaerde", save(tmp_path / "model", data)):
        pipeline = ocrfix.Pipeline(model)
        unused, result = pickle.dumps(pipeline), pipeline.correct(TEXT)
        assert pickle.loads(unused).correct(TEXT) == result
        assert pickle.loads(pickle.dumps(pipeline)).correct(TEXT) == result


@given(place=st.floats(0, 1, exclude_max=True), bit=st.integers(0, 7), is_cut=st.booleans())
def test_damage_is_refused_or_touches_no_count(tmp_path_factory, place, bit, is_cut):
    data = model_bytes(ocrfix.load_model("reynaerde"), context=False)
    damaged, at = bytearray(data), int(place * len(data))
    damaged[at] ^= 1 << bit
    path = save(tmp_path_factory.getbasetemp() / "model", data[:at] if is_cut else bytes(damaged))
    with suppress(InputError):
        assert model_bytes(ocrfix.load_model(path)) == data


def filled(array, byte):
    return np.full(array.nbytes, byte, np.uint8).view(array.dtype).reshape(array.shape)


CHANGES = {
    "absent": lambda array: None,
    "empty": lambda array: array.ravel()[:0],
    "half": lambda array: array[: len(array) // 2] if array.ndim else None,
    "nested": lambda array: array[None],
    "reversed": np.flip,
    "another type": lambda array: np.ones(array.shape, np.float16),
    "text": lambda array: np.full(array.shape, "abc"),
    "zero": lambda array: filled(array, 0),
    "negative or NaN": lambda array: filled(array, 0xFF),
    "huge": lambda array: filled(array, 0x7F),
}


@pytest.mark.parametrize("change", CHANGES)
def test_arrays_with_valid_checksums_and_wrong_contents_never_crash(tmp_path, data, change):
    arrays = dict(np.load(io.BytesIO(data)))
    for key, array in arrays.items():
        changed = arrays | {key: CHANGES[change](array)}
        path = save(
            tmp_path / "model", archive({k: a for k, a in changed.items() if a is not None})
        )
        method = "context" if key.startswith("context") else "maxihmm"
        with suppress(ModelError):
            assert ocrfix.correct(TEXT[:200], path, method=method).text, key


def test_a_pickle_is_never_loaded(data, tmp_path):
    arrays = dict(np.load(io.BytesIO(data))) | {"letters/extra": np.array([{}], object)}
    with pytest.raises(ModelError, match="damaged"):
        ocrfix.load_model(save(tmp_path / "model", archive(arrays)))


def test_a_newer_format_is_named(tmp_path):
    with pytest.raises(ModelError, match="model format 99"):
        ocrfix.load_model(save(tmp_path / "model", archive({"ocrfix_format": np.array([99])})))


def test_the_limit_is_on_the_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(model_file, "MAX_MODEL_BYTES", 1_000_000)
    data = archive({"ocrfix_format": np.zeros(500_000)}, np.savez_compressed)
    with pytest.raises(InputError, match="once unpacked"):
        ocrfix.load_model(save(tmp_path / "model", data))


def test_an_array_that_claims_to_be_huge_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "model", "w") as zipped,
        zipped.open("ocrfix_format.npy", "w") as file,
    ):
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**15,)}
        np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(ModelError, match="damaged"):
        ocrfix.load_model(tmp_path / "model")
