"""Rewrites the published models, once, into forms that suit a small machine."""

import shutil
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

LARGE = 10_000  # numbers in a tensor


def convert_decoder(published: Path, converted: Path) -> None:
    """Write a decoder with the same inputs and outputs as Moonshine's, whose steps are far quicker.

    As published, every step transposes the 8-bit word table and expands it to floats before multiplying.
    Here the table is transposed once, and the multiplication stays in 8 bits like the decoder's others.
    """
    model = onnx.load(published)
    weights = {tensor.name: tensor for tensor in model.graph.initializer}
    (choice,) = model.graph.node  # an If, between the first step and the later ones
    for branch in choice.attribute:
        makers = {node.output[0]: node for node in branch.g.node}
        product = makers["logits"]
        expansion = makers[product.input[1]]
        transposition = makers[expansion.input[0]]
        table, scale_and_zero = transposition.input[0], expansion.input[1:]
        inputs = [product.input[0], "word_table", *scale_and_zero]
        product.CopyFrom(
            helper.make_node("DynamicQuantizeMatMul", inputs, ["logits"], domain="com.microsoft")
        )
        branch.g.node.remove(expansion)
        branch.g.node.remove(transposition)
    transposed = numpy_helper.to_array(weights[table]).T
    model.graph.initializer.append(numpy_helper.from_array(transposed, "word_table"))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    converted.write_bytes(model.SerializeToString())


def convert_voice(published: Path, converted: Path) -> None:
    """Write a Piper voice that keeps its large weights in 16 bits, and widens each only while in use."""
    model = onnx.load(published)
    for tensor in model.graph.initializer:
        name, weights = tensor.name, numpy_helper.to_array(tensor)
        if weights.dtype == np.float32 and weights.size > LARGE:
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(
                0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )
    shutil.copyfile(f"{published}.json", converted.with_suffix(".onnx.json"))
    converted.write_bytes(model.SerializeToString())


CONVERSIONS = {"hearing": convert_decoder, "voice": convert_voice}
