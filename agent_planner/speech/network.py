"""Whisper's published weights as two ONNX graphs, with 8-bit products.

The usual exports fix the sound at 30 seconds and decode texts one by one. Here the sound has any
length, and the decoder takes a mask, so that many texts share one pass and one prompt.
"""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)
_LEVELS = 64  # of a weight: with more, processors that lack VNNI overflow as they add products
_LEAST = np.array(1e-12, np.float32)
_ROWS, _KEYS = (1, 0, 2), (1, 2, 0)  # from (time, head, width) to what attention multiplies

Weights = Mapping[str, Any]


def encoder(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """From `mel` to the keys and values by which each layer of the decoder hears the sound."""
    net = _Network(weights, config["encoder_attention_heads"], config["d_model"])
    x = net.input("mel", TensorProto.FLOAT, 3)
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel = net.weight(f"{name}.weight"), net.weight(f"{name}.bias")
        x = net.gelu(net.op("Conv", x, *kernel, pads=[1, 1], strides=[stride]))
    frames, places = (net.input(name, TensorProto.INT64, 1) for name in ("frames", "places"))
    stress = net.input("stress", TensorProto.FLOAT, 1)
    x = net.op("Gather", net.op("Transpose", net.op("Squeeze", x, np.array([0]))), frames)
    x = net.op("Add", x, net.op("Gather", net.weight("encoder.embed_positions.weight"), places))
    for layer in range(config["encoder_layers"]):
        name = f"encoder.layers.{layer}"
        own = net.norm(x, f"{name}.self_attn_layer_norm")
        heard = net.attend(own, f"{name}.self_attn", *net.memory(own, f"{name}.self_attn"), stress)
        x = net.feed_forward(net.op("Add", x, heard), name)
    x = net.norm(x, "encoder.layer_norm")
    for layer in range(config["decoder_layers"]):
        keys, values = net.memory(x, f"decoder.layers.{layer}.encoder_attn")
        net.output(f"sound_keys_{layer}", "Identity", keys)
        net.output(f"sound_values_{layer}", "Identity", values)
    return net.model()


def decoder(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """The log-probabilities of what follows each of the `wanted` among the new `tokens`.

    A token sees the earlier and new ones for which its row of `mask` is 0. The other outputs are
    the next call's `text_` inputs, in their order.
    """
    net = _Network(weights, config["decoder_attention_heads"], config["d_model"])
    tokens, places, wanted = (
        net.input(name, TensorProto.INT64, 1) for name in ("tokens", "places", "wanted")
    )
    mask, stress = (
        net.input("mask", TensorProto.FLOAT, 2),
        net.input("stress", TensorProto.FLOAT, 1),
    )
    x = net.op("Gather", net.weight("decoder.embed_positions.weight"), places)
    x = net.op("Add", x, net.rows_of("decoder.embed_tokens", tokens))
    for layer in range(config["decoder_layers"]):
        name = f"decoder.layers.{layer}"
        own, text = net.norm(x, f"{name}.self_attn_layer_norm"), []
        new = net.memory(own, f"{name}.self_attn")
        for part, added, axis in zip(("keys", "values"), new, (2, 1), strict=True):
            earlier = net.input(f"text_{part}_{layer}", TensorProto.FLOAT, 3)
            text.append(net.output(f"next_{part}_{layer}", "Concat", earlier, added, axis=axis))
        x = net.op("Add", x, net.attend(own, f"{name}.self_attn", text[0], text[1], mask))
        keys, values = (
            net.input(f"sound_{part}_{layer}", TensorProto.FLOAT, 3) for part in ("keys", "values")
        )
        own = net.norm(x, f"{name}.encoder_attn_layer_norm")
        x = net.op("Add", x, net.attend(own, f"{name}.encoder_attn", keys, values, stress))
        x = net.feed_forward(x, name)
    x = net.norm(net.op("Gather", x, wanted), "decoder.layer_norm")
    net.output("odds", "LogSoftmax", net.linear(x, "decoder.embed_tokens"))
    return net.model()


class _Network:
    """A graph being written. Its values are known by their names."""

    def __init__(self, weights: Weights, heads: int, width: int) -> None:
        self._weights, self._heads, self._width = weights, heads, width
        self._graph = helper.make_graph([], "whisper", [], [])
        self._names = (f"v{number}" for number in count())
        self._packed: dict[str, tuple[str, str]] = {}

    def model(self) -> ModelProto:
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(self._graph, opset_imports=versions, ir_version=8)

    def input(self, name: str, kind: int, rank: int) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def output(self, name: str, kind: str, *inputs: str, **attributes: Any) -> str:
        self._graph.node.append(helper.make_node(kind, inputs, [name], **attributes))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return name

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self._graph.node.append(
            helper.make_node(kind, names, [result := next(self._names)], **attributes)
        )
        return result

    def weight(self, name: str) -> np.ndarray:
        return np.asarray(self._weights[f"model.{name}"], np.float32)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias)

    def linear(self, x: str, name: str) -> str:
        levels, scales = self._eight_bits(name)
        rounded, peaks = self._rounded(x)
        product = self.op(
            "MatMulIntegerToFloat", rounded, levels, _STEP, scales, _ZERO, domain="com.microsoft"
        )
        product = self.op("Mul", product, peaks)
        biased = f"model.{name}.bias" in self._weights
        return self.op("Add", product, self.weight(f"{name}.bias")) if biased else product

    def rows_of(self, name: str, numbers: str) -> str:
        levels, scales = (self.op("Gather", x, numbers, axis=-1) for x in self._eight_bits(name))
        columns = self.op("Mul", self.op("Cast", levels, to=TensorProto.FLOAT), scales)
        return self.op("Transpose", columns)

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))

    def memory(self, x: str, name: str) -> tuple[str, str]:
        keys, values = self.linear(x, f"{name}.k_proj"), self.linear(x, f"{name}.v_proj")
        return self._by_head(keys, _KEYS), self._by_head(values, _ROWS)

    def attend(self, x: str, name: str, keys: str, values: str, mask: str) -> str:
        scale = np.array((self._width // self._heads) ** -0.5, np.float32)
        queries = self._by_head(self.op("Mul", self.linear(x, f"{name}.q_proj"), scale), _ROWS)
        scores = self.op("MatMul", queries, keys)
        shares = self.op("Softmax", self.op("Add", scores, mask))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=_ROWS)
        return self.linear(self.op("Flatten", mixed), f"{name}.out_proj")

    def _by_head(self, x: str, order: tuple[int, ...]) -> str:
        heads = self.op("Reshape", x, np.array([0, self._heads, -1]))
        return self.op("Transpose", heads, perm=order)

    def _eight_bits(self, name: str) -> tuple[str, str]:
        """A matrix as levels, and the scale of each of its outputs."""
        if name not in self._packed:
            matrix = self.weight(f"{name}.weight")
            scales = np.maximum(np.abs(matrix).max(axis=1), _LEAST) / _LEVELS
            levels = np.rint(matrix / scales[:, np.newaxis]).astype(np.int8).T
            self._packed[name] = self._constant(levels), self._constant(scales)
        return self._packed[name]

    def _rounded(self, x: str) -> tuple[str, str]:
        """Each row by its own peak: a few of Whisper's are so large as to drown the others."""
        if x not in self._packed:
            peaks = self.op("Max", self.op("ReduceMax", self.op("Abs", x), axes=[1]), _LEAST)
            levels = self.op("QuantizeLinear", self.op("Div", x, peaks), _STEP, _ZERO)
            self._packed[x] = levels, peaks
        return self._packed[x]

    def _constant(self, array: np.ndarray) -> str:
        self._graph.initializer.append(numpy_helper.from_array(array, name := next(self._names)))
        return name
