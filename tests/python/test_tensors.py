"""`step` on other libraries' arrays, which are mocked: it changes them, or raises and does not."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

import vivace

BLINKER = np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], np.uint8)


class Producer:
    def __init__(self):
        self.array = BLINKER.copy()

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class Copier(Producer):
    def __dlpack__(self, **options):
        return self.array.copy().__dlpack__(**options)


class OlderCopier(Producer):
    def __dlpack__(self, stream=None):
        return self.array.copy().__dlpack__()


class Cacher(Producer):
    """Gives the same copy each time, and says so if it is asked for none."""

    def __init__(self):
        super().__init__()
        self.cache = self.array.copy()

    def __dlpack__(self, **options):
        if options.get("copy") is False:
            raise BufferError("a copy is needed")
        return self.cache.__dlpack__(**options)


@pytest.mark.parametrize("kind", [Copier, OlderCopier, Cacher])
def test_a_producer_that_copies_is_refused(kind):
    with pytest.raises(ValueError, match=r"only copies.*evolve"):
        vivace.step(kind())
    with pytest.raises(ValueError, match="only copies"):
        vivace.apply_changes(kind(), [(0, 0)])
    assert np.array_equal(vivace.evolve(kind()), BLINKER.T)


class TorchTensor(Producer):
    """As in PyTorch 2.0, any write counts as a new version, and an inference tensor takes none."""

    version = 0
    inference = False

    def is_inference(self):
        return self.inference

    def __setitem__(self, index, value):
        if self.inference:
            raise RuntimeError("Inplace update to inference tensor")
        self.array[index] = value
        self.version += 1


def install_torch(monkeypatch, **graph):
    autograd = SimpleNamespace(graph=SimpleNamespace(**graph))
    monkeypatch.setitem(
        sys.modules, "torch", SimpleNamespace(Tensor=TorchTensor, autograd=autograd)
    )


@pytest.mark.parametrize("inference", [False, True])
def test_a_tensor_of_pytorch_2_0_changes_and_autograd_hears_of_it(monkeypatch, inference):
    install_torch(monkeypatch)
    tensor = TorchTensor()
    tensor.inference = inference
    vivace.step(tensor)
    assert np.array_equal(tensor.array, BLINKER.T)
    assert tensor.version == (0 if inference else 1)


def test_a_later_pytorch_is_told_by_its_own_call(monkeypatch):
    told = []
    install_torch(monkeypatch, increment_version=told.append)
    tensor = TorchTensor()
    vivace.step(tensor)
    assert (told, tensor.version) == ([tensor], 0)
    assert np.array_equal(tensor.array, BLINKER.T)


def test_a_failure_in_pytorch_leaves_the_board_unchanged(monkeypatch):
    def fail(_tensor):
        raise RuntimeError("no version counter")

    install_torch(monkeypatch, increment_version=fail)
    tensor = TorchTensor()
    with pytest.raises(RuntimeError, match="no version counter"):
        vivace.step(tensor)
    assert np.array_equal(tensor.array, BLINKER)
