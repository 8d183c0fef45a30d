"""A stand-in for a GPU: a torch device whose tensors keep their values on the CPU.

Like CUDA, it refuses to mix its tensors with the CPU's, and follows CUDA's lists for autocast. It
also notes each operation at which the host would wait for a real GPU. A process cannot get rid of
the device again, so tests import this in a process of their own.
"""

import traceback
from functools import cache, partial
from operator import attrgetter

import torch
from torch import Tensor, nn
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

_setup_privateuseone_for_python_backend("standin")
DEVICE, _CPU = torch.device("standin", 0), torch.device("cpu")

waits = []  # the operation, and the line that called it

aten = torch.ops.aten
_INDEXING = (aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_)
_READING = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}
# From "CUDA Op-Specific Behavior" in torch's page on automatic mixed precision.
_TO_BFLOAT16 = "addmm addmv baddbmm bmm linear matmul mm mv scaled_dot_product_attention"
_TO_FLOAT32 = (
    "cross_entropy_loss cumsum exp layer_norm log log_softmax.int nll_loss pow.Tensor_Scalar "
    "rsqrt softmax.int sum sum.dim_IntList"
)


class OnDevice(Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, values):
        layout = values.shape, values.stride(), values.storage_offset()
        with torch.inference_mode(values.is_inference()):
            tensor = Tensor._make_wrapper_subclass(cls, *layout, dtype=values.dtype, device=DEVICE)
        tensor.on_cpu = values
        return tensor

    def tolist(self):
        return self.cpu().tolist()

    @classmethod
    def __torch_dispatch__(cls, operation, _types, args=(), kwargs=None):
        return _run(operation, *args, **kwargs or {})


def _run(operation, *args, **kwargs):
    kind = operation.overloadpacket
    if kind == aten._thnn_fused_lstm_cell:
        return _lstm_cell(*args)
    if _is_composite(operation):
        return operation.decompose(*args, **kwargs)
    _check(operation, args, kwargs)
    plain, values = _map(attrgetter("on_cpu"), OnDevice, (args, [*kwargs.values()]))
    options = dict(zip(kwargs, values, strict=True))
    result = operation(*plain, **options | ({"device": "cpu"} if "device" in options else {}))
    if operation._schema.is_mutable and isinstance(result, Tensor):
        changed = kwargs.get("out", args[0])
        if torch.Tag.inplace_view in operation.tags:
            with torch._C._DisableTorchDispatch():
                changed.as_strided_(result.shape, result.stride(), result.storage_offset())
        return changed
    if kind == aten._pack_padded_sequence:
        return OnDevice(result[0]), result[1]
    return result if kwargs.get("device") == _CPU else _map(OnDevice, Tensor, result)


@cache
def _is_composite(operation):
    return operation._can_decompose()


def _check(operation, args, kwargs):
    kind = operation.overloadpacket
    tensors = []
    _map(tensors.append, Tensor, (*args, *kwargs.values()))
    strangers = [tensor for tensor in tensors if tensor.ndim and not isinstance(tensor, OnDevice)]
    if kind == aten.copy_:
        target, source, is_async = *args[:2], args[2:] == (True,)
        is_queued = is_async and source.data_ptr() in _pinned
        must_wait = not isinstance(target, OnDevice) or (source.is_cpu and not is_queued)
    elif kind in _INDEXING:
        indices = [index for index in args[1] if index is not None]
        must_wait = any(index.is_cpu or index.dtype == torch.bool for index in indices)
    elif strangers and kind != aten._pack_padded_sequence:
        raise RuntimeError(f"{operation} got tensors of both devices")
    else:
        must_wait = _READING & set(operation.tags) or kwargs.get("device") == _CPU
    if must_wait:
        _note_wait(operation)


def _note_wait(operation):
    lines = (f"{frame.f_code.co_filename}:{line}" for frame, line in traceback.walk_stack(None))
    callers = (line for line in lines if "/torch/" not in line and __file__ not in line)
    waits.append(f"{operation} in {next(callers, 'the backward pass')}")


def _copy_new_tensor(source, target, _is_async=False):
    """How `torch.tensor(numbers, device=DEVICE)` arrives."""
    _note_wait("torch.tensor")
    target.on_cpu.copy_(source)
    return target


def _pin(tensor):
    copy = tensor.clone()
    _pinned[copy.data_ptr()] = copy
    return copy


def _lstm_cell(from_input, from_hidden, cell, *biases):
    assert not torch.is_autocast_enabled(DEVICE.type), "cuDNN would run this LSTM in float16"
    keep, forget, update, show = (from_input + from_hidden + sum(biases)).chunk(4, 1)
    cell = forget.sigmoid() * cell + keep.sigmoid() * update.tanh()
    return show.sigmoid() * cell.tanh(), cell, cell


def _autocast(operation, dtype, *args, **kwargs):
    with torch.autocast(DEVICE.type, enabled=False):
        cast = _map(lambda t: t.to(dtype) if t.is_floating_point() else t, Tensor, args)
        return operation(*cast, **kwargs)


def _in_place(move):
    """Moving a network to CUDA keeps its parameter objects, and so its tied weights."""

    def moved(*args):
        torch.__future__.set_swap_module_params_on_conversion(True)
        network = move(*args)
        torch.__future__.set_swap_module_params_on_conversion(False)
        return network

    return moved


def _map(function, kind, value):
    """torch's own `tree_map_only` would take most of the time."""
    if isinstance(value, kind):
        return function(value)
    return [_map(function, kind, v) for v in value] if isinstance(value, list | tuple) else value


def _operation(name):
    kind, _, overload = name.partition(".")
    return getattr(getattr(aten, kind), overload or "default")


_pinned = {}
Tensor.pin_memory = _pin
torch.standin.get_amp_supported_dtype = lambda: [torch.bfloat16, torch.float16]
nn.Module.to, nn.Module.cpu = _in_place(nn.Module.to), _in_place(nn.Module.cpu)

_all, _aten = torch.library.Library("_", "IMPL"), torch.library.Library("aten", "IMPL")
for name in ("empty.memory_format", "empty_strided", "arange", "arange.start", "arange.start_step"):
    _aten.impl(name, partial(_run, _operation(name)), "PrivateUse1")
_aten.impl("_copy_from", _copy_new_tensor, "PrivateUse1")
_aten.impl("_thnn_fused_lstm_cell", _lstm_cell, "AutogradPrivateUse1")
_all.fallback(torch.library.fallthrough_kernel, "AutocastPrivateUse1")
for names, dtype in ((_TO_BFLOAT16, torch.bfloat16), (_TO_FLOAT32, torch.float32)):
    for name in names.split():
        _aten.impl(name, partial(_autocast, _operation(name), dtype), "AutocastPrivateUse1")
