"""MiniLM, fine-tuned to read a brief: the call, its evidence, and the task or one memory sentence."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers import AutoModel

from losses import NOTE_OUTPUTS

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SEP, FIRST_WORD = 102, 1996
HEADS, HEAD_WIDTH, PASSAGES = 12, 32, 3


def passages_of(ids: Tensor) -> Tensor:
    ends = (ids == SEP).long()
    return ends.cumsum(0) - ends


def marks_of(ids: Tensor) -> Tensor:
    """Each token's passage, and whether another passage has the same word. Little data cannot teach that comparison."""
    passages = passages_of(ids)
    echoed = ((ids[:, None] == ids[None, :]) & (passages[:, None] != passages[None, :])).float().sum(1) > 0
    return passages * 2 + (echoed & (ids >= FIRST_WORD)).long()


def attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    query, key, value = (part.reshape(-1, HEADS, HEAD_WIDTH).transpose(0, 1) for part in (query, key, value))
    weights = (query * HEAD_WIDTH**-0.5 @ key.transpose(1, 2)).softmax(-1)
    return (weights @ value).transpose(0, 1).reshape(-1, HEADS * HEAD_WIDTH)


class Reader(nn.Module):
    """Briefs are laid end to end and attend only to themselves, so no time goes on padding."""

    def __init__(self, features: int, action_outputs: int, base: str = BASE_MODEL) -> None:
        super().__init__()
        bert = AutoModel.from_pretrained(base)
        width = HEADS * HEAD_WIDTH
        self.embeddings, self.layers = bert.embeddings.requires_grad_(False), bert.encoder.layer
        self.marks = nn.Embedding(2 * PASSAGES, width)
        self.context = nn.Linear(features, width)
        for fresh in (self.marks.weight, self.context.weight, self.context.bias):
            nn.init.zeros_(fresh)
        self.hidden = nn.Linear(PASSAGES * width + features, 256)
        self.action = nn.Linear(256, action_outputs)
        self.note = nn.Linear(256, NOTE_OUTPUTS)

    def resume(self, saved: dict[str, Any], names: list[str]) -> None:
        """Takes up a checkpoint. Features that it lacks start without effect."""
        state, known = saved["state"], saved["names"]
        columns = [known.index(name) if name in known else len(known) for name in names]
        for layer in ("context.weight", "hidden.weight"):
            rest, features = state[layer].split([state[layer].shape[1] - len(known), len(known)], 1)
            state[layer] = torch.cat([rest, F.pad(features, (0, 1))[:, columns]], 1)
        self.load_state_dict(state)

    def embed(self, ids: Tensor, features: Tensor) -> Tensor:
        table = self.embeddings
        words = table.word_embeddings(ids)
        if self.training:
            words = words * (torch.rand(len(ids), 1) > 0.05)
        places = table.position_embeddings(torch.ones_like(ids).cumsum(0) - 1) + table.token_type_embeddings.weight[0]
        # The evidence features ride on the separators, where attention can consult them.
        context = (ids == SEP).float()[:, None] * self.context(features)
        return table.LayerNorm(words + places) + self.marks(marks_of(ids)) + context

    def forward(self, briefs: list[Tensor], features: Tensor) -> tuple[Tensor, Tensor]:
        features = F.dropout(features, 0.15, self.training)
        lengths = [ids.shape[0] for ids in briefs]

        def apart(states: Tensor) -> list[Tensor]:
            return [states] if len(briefs) == 1 else list(states.split(lengths))

        states = torch.cat([self.embed(ids, features[index : index + 1]) for index, ids in enumerate(briefs)])
        for layer in self.layers:
            own, mixer = layer.attention.self, layer.attention.output
            parts = zip(*(apart(project(states)) for project in (own.query, own.key, own.value)), strict=True)
            states = mixer.LayerNorm(states + mixer.dense(torch.cat([attend(*part) for part in parts])))
            states = layer.output.LayerNorm(states + layer.output.dense(F.gelu(layer.intermediate.dense(states))))
        pooled = []
        for ids, own_states in zip(briefs, apart(states), strict=True):
            members = (passages_of(ids)[None, :] == torch.arange(PASSAGES)[:, None]).float()
            pooled.append((members / members.sum(1, keepdim=True) @ own_states).reshape(1, -1))
        joined = F.dropout(torch.cat(pooled).float(), 0.1, self.training)
        hidden = F.gelu(self.hidden(torch.cat([joined, 2 * features], 1)))
        return self.action(hidden).float(), self.note(hidden).float()
