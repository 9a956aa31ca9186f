"""Rewrites Moonshine's published decoder so that a step takes a tenth of the time.

As published, every step transposes the 8-bit word table and expands it to floats before multiplying by it.
Here the table is transposed once, and the multiplication stays in 8 bits like the decoder's others.
"""

from pathlib import Path

import onnx
from onnx import helper, numpy_helper


def convert_decoder(published: Path, converted: Path) -> None:
    """Write the faster decoder, which has the same inputs and outputs."""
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
    onnx.save(model, converted)
