"""The layers of a pretrained BERT or DeBERTa encoder, rebuilt to read briefs that are laid end to end."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers.models.bert.modeling_bert import BertEncoder, BertLayer
from transformers.models.deberta_v2.modeling_deberta_v2 import (
    DebertaV2Encoder,
    DebertaV2Layer,
    DisentangledSelfAttention,
)

# In tokens. lib/guard/compact/brief.ts keeps within it.
LONGEST = 384


class ByteTable(nn.Module):
    """Frozen rows, stored in a byte a number. Training reads the same rounded values that are shipped."""

    rows: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        scales = table.detach().abs().amax(-1, keepdim=True).clamp(min=1e-6) / 127
        self.register_buffer("rows", (table.detach() / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].to(self.scales.dtype) * self.scales[ids]


def diagonals(scores: Tensor) -> Tensor:
    """From each of n tokens' scores for the offsets 1 - n to n, its scores for the n tokens."""
    heads, count = scores.shape[0], scores.shape[1]
    shifted = scores.reshape(heads, -1)[:, count - 1 : count - 1 + count * (2 * count - 1)]
    return shifted.reshape(heads, count, -1)[:, :, :count]


class Distances(nn.Module):
    """DeBERTa's attention between words and their distance. Its keys and queries for distances are frozen."""

    places: Tensor

    def __init__(self, encoder: DebertaV2Encoder, attention: DisentangledSelfAttention) -> None:
        super().__init__()
        # Near distances each have a row, and far ones share rows on a logarithmic scale.
        middle, offsets = encoder.position_buckets // 2, torch.arange(-LONGEST, LONGEST + 1)
        farthest = torch.tensor((encoder.max_relative_positions - 1) / middle)
        far = (offsets.abs().clamp(min=middle) / middle).log() / farthest.log()
        buckets = torch.where(offsets.abs() <= middle, offsets, (far * (middle - 1) + middle).ceil() * offsets.sign())
        used, places = (buckets.long() + encoder.position_buckets).unique(return_inverse=True)
        table = encoder.get_rel_embedding()[used]
        self.keys, self.queries = ByteTable(attention.key_proj(table)), ByteTable(attention.query_proj(table))
        self.heads: int = attention.num_attention_heads
        self.register_buffer("places", places)

    def forward(self) -> tuple[Tensor, Tensor]:
        keys, queries = self.keys(self.places[torch.arange(2 * LONGEST, -1, -1)]), self.queries(self.places)
        return (
            keys.reshape(2 * LONGEST + 1, self.heads, -1).permute(1, 2, 0).contiguous(),
            queries.reshape(2 * LONGEST + 1, self.heads, -1).permute(1, 2, 0).contiguous(),
        )


class Layer(nn.Module):
    def __init__(self, encoder: BertEncoder | DebertaV2Encoder, source: BertLayer | DebertaV2Layer) -> None:
        super().__init__()
        own = source.attention.self
        relative = hasattr(own, "query_proj")
        parts = (own.query_proj, own.key_proj, own.value_proj) if relative else (own.query, own.key, own.value)
        self.project = nn.Linear(parts[0].in_features, 3 * parts[0].out_features)
        self.project.load_state_dict({n: torch.cat([getattr(p, n) for p in parts]) for n in ("weight", "bias")})
        self.heads: int = own.num_attention_heads
        self.scale: float = (own.attention_head_size * (3 if relative else 1)) ** -0.5
        self.distances = Distances(encoder, own) if relative else None
        self.mix, self.mixed = source.attention.output.dense, source.attention.output.LayerNorm
        self.widen, self.narrow, self.done = source.intermediate.dense, source.output.dense, source.output.LayerNorm

    def attend(self, projected: Tensor, distances: tuple[Tensor, Tensor] | None) -> Tensor:
        count = projected.shape[0]
        query, key, value = projected.reshape(count, 3, self.heads, -1).permute(1, 2, 0, 3).contiguous().unbind(0)
        scores = query @ key.transpose(1, 2)
        if distances:
            keys, queries = (table[:, :, LONGEST + 1 - count : LONGEST + 1 + count] for table in distances)
            scores = scores + diagonals(query @ keys) + diagonals(key @ queries).transpose(1, 2)
        return ((scores * self.scale).softmax(-1) @ value).transpose(0, 1).reshape(count, -1)

    def forward(self, states: Tensor, lengths: list[int] | None) -> Tensor:
        """`lengths` parts the states into briefs, and last the filler after them. Without it they are one brief."""
        projected, distances = self.project(states), self.distances() if self.distances else None
        if lengths:
            *briefs, filler = projected.split(lengths)
            attended = torch.cat([*(self.attend(brief, distances) for brief in briefs), filler[:, : states.shape[1]]])
        else:
            attended = self.attend(projected, distances)
        states = self.mixed(states + self.mix(attended))
        return self.done(states + self.narrow(F.gelu(self.widen(states))))
