"""The adapter: a second path through a model's top layers, trained to tell a word's senses apart.

Only the word takes it. It attends to the tokens around it as the model left them, so the model's own vectors
do not change, a sentence passes once for all its words, and the path costs about a third of one more token.
The path uses the model's weights plus a low-rank change. experiment/training/ learns that change.
"""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional as F

LAYERS = 4  # the model's highest
TOKENS = 40  # that the word attends to: the nearest, and the two that open and close the sentence
RANK = 32
DROPPED = 8  # axes on which all words vary most


def input_layers(depth: int) -> tuple[int, ...]:
    """Whose states the adapter reads, in a model of `depth` layers."""
    return tuple(range(depth - LAYERS, depth))


class Surroundings(NamedTuple):
    """The tokens around each of some words."""

    states: Sequence[Tensor]  # for each of `input_layers`: (words, TOKENS, dimensions)
    is_token: Tensor  # (words, TOKENS); a short sentence is padded
    is_word: Tensor

    @classmethod
    def of(cls, states: Sequence[Tensor], spans: Tensor) -> "Surroundings":
        """`states` have sentences end to end. A row of `spans` is a sentence's first place among those and
        its length, then the word's first and end piece in it."""
        offset, length, first, end = spans.T[:, :, None]
        inner, last = TOKENS - 2, length - 1
        start = torch.minimum((first + end - inner) // 2, last - inner).clamp(min=1)
        near = start + torch.arange(inner, device=spans.device)
        places = torch.cat([torch.zeros_like(last), last, near], dim=1)
        is_token = F.pad(near < last, (2, 0), value=True)
        rows = offset + torch.minimum(places, last)
        return cls([F.embedding(rows, each) for each in states], is_token, (first <= places) & (places < end))

    def words(self) -> Tensor:
        """The mean of each word's pieces, in the lowest layer."""
        weights = self.is_word / self.is_word.sum(dim=1, keepdim=True)
        return (weights[:, None].to(self.states[0].dtype) @ self.states[0])[:, 0].float()


class Changed(nn.Module):
    """One of the model's linear layers, with a learnt change of low rank."""

    base: Tensor
    bias: Tensor

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.register_buffer("base", linear.weight.detach(), persistent=False)
        self.register_buffer("bias", linear.bias.detach(), persistent=False)
        self.down = nn.Parameter(torch.randn(RANK, linear.in_features) * linear.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(linear.out_features, RANK))

    def by_head(self, heads: int) -> Tensor:
        return (self.base + self.up @ self.down).view(heads, -1, self.base.shape[1])

    def forward(self, x: Tensor) -> Tensor:
        return F.linear(x, self.base, self.bias) + x @ self.down.T @ self.up.T


class WordLayer(nn.Module):
    """A layer of BERT's shape, for one token of each sentence."""

    def __init__(self, layer: Any, heads: int) -> None:
        super().__init__()
        attention = layer.attention.self
        self.heads = heads
        self.query, self.key, self.value = map(Changed, (attention.query, attention.key, attention.value))
        self.mix = Changed(layer.attention.output.dense)
        self.up, self.down = Changed(layer.intermediate.dense), Changed(layer.output.dense)
        self.attention_norm = deepcopy(layer.attention.output.LayerNorm).requires_grad_()
        self.output_norm = deepcopy(layer.output.LayerNorm).requires_grad_()

    def _attend(self, word: Tensor, tokens: Tensor, is_token: Tensor) -> Tensor:
        """The tokens need no keys and no values: the query is taken back through the keys' weights, and only
        their weighted mean goes through the values'. The keys' bias would add the same to each logit."""
        queries = self.query(word).view(len(word), self.heads, -1)
        queries = torch.einsum(
            "nhd,hdw->nhw", queries * queries.shape[-1] ** -0.5, self.key.by_head(self.heads)
        )
        logits = (queries @ tokens.mT).float().masked_fill(~is_token[:, None], -torch.inf)
        means = logits.softmax(dim=-1).to(tokens.dtype) @ tokens
        return (
            torch.einsum("nhw,hdw->nhd", means, self.value.by_head(self.heads)).flatten(1) + self.value.bias
        )

    def forward(self, word: Tensor, tokens: Tensor, is_token: Tensor) -> Tensor:
        word = self.attention_norm(word + self.mix(self._attend(word, tokens, is_token)))
        return self.output_norm(word + self.down(F.gelu(self.up(word))))


class Adapter(nn.Module):
    """Its `state_dict` holds what was learnt, and nothing else of the model."""

    centre: Tensor
    scale: Tensor
    axes: Tensor

    def __init__(self, model: Any) -> None:
        super().__init__()
        width, heads = model.config.hidden_size, model.config.num_attention_heads
        self.reads = input_layers(model.config.num_hidden_layers)
        self.path = nn.ModuleList(WordLayer(layer, heads) for layer in model.encoder.layer[-LAYERS:])
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))
        self.register_buffer("axes", torch.zeros(DROPPED, width))

    @classmethod
    def load(cls, path: Path, model: Any, device: torch.device) -> "Adapter":
        """It runs in float32 whatever the model does, which costs little."""
        with torch.random.fork_rng(
            devices=[]
        ):  # a new one draws its weights, and the user may have set a seed
            adapter = cls(model).float()
        adapter.load_state_dict(load_file(path))
        return adapter.to(device).eval()

    def climb(self, around: Surroundings) -> Tensor:
        """The words' states at the end of the path."""
        word = around.words()
        for layer, tokens in zip(self.path, around.states, strict=True):
            word = layer(word, tokens, around.is_token)
        return word

    def normalise(self, states: Tensor) -> Tensor:
        standard = (states - self.centre) / self.scale
        return F.normalize(standard - standard @ self.axes.T @ self.axes, dim=1)

    def forward(self, around: Surroundings) -> Tensor:
        """Sense vectors (words, dimensions) of length 1."""
        return self.normalise(self.climb(around))
