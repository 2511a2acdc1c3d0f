"""A pretrained encoder, fine-tuned to read a brief: the call, its evidence, and the task or one memory sentence."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers import AutoModel

from layers import ByteTable, Layer
from losses import NOTE_OUTPUTS
from vocabulary import Vocabulary

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
PASSAGES = 3
# The lowest third of the layers is left as it is, which saves a fifth of the training time.
FROZEN_SHARE = 1 / 3
# Matrix kernels are compiled for each size, so the tokens of a batch are filled up to a multiple of this.
BLOCK = 32


class Reader(nn.Module):
    """Briefs are laid end to end and attend only to themselves, so no time goes on padding."""

    def __init__(self, features: int, action_outputs: int, base: str, vocabulary: Vocabulary) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(base)
        table, width = pretrained.embeddings, pretrained.config.hidden_size
        self.separator, self.stems = vocabulary.separator, vocabulary.stems()
        self.words, self.normal = ByteTable(table.word_embeddings.weight[vocabulary.kept]), table.LayerNorm
        self.places = None
        if table.position_embeddings is not None:
            self.places = ByteTable(table.position_embeddings.weight + table.token_type_embeddings.weight[0])
        self.layers = nn.ModuleList(Layer(pretrained.encoder, layer) for layer in pretrained.encoder.layer)
        self.frozen = round(FROZEN_SHARE * len(self.layers))
        for part in (self.normal, self.layers[: self.frozen]):
            part.requires_grad_(False)
        self.marks = nn.Embedding(2 * PASSAGES, width)
        self.context = nn.Linear(features, width)
        for fresh in (self.marks.weight, self.context.weight, self.context.bias):
            nn.init.zeros_(fresh)
        self.hidden = nn.Linear((PASSAGES + 1) * width + features, 256)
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

    def embed(self, ids: Tensor) -> Tensor:
        places = self.places(torch.ones_like(ids).cumsum(0) - 1) if self.places else 0
        return self.normal(self.words(ids) + places)

    def passages_of(self, ids: Tensor) -> Tensor:
        ends = (ids == self.separator).long()
        return ends.cumsum(0) - ends

    def hints(self, ids: Tensor, context: Tensor) -> Tensor:
        """Each token's passage, and whether another passage has the same word. Little data cannot teach that.

        The evidence features ride on the separators, where attention can consult them.
        """
        passages, stems = self.passages_of(ids), self.stems[ids]
        echoes = ((stems[:, None] == stems[None, :]) & (passages[:, None] != passages[None, :])).float().sum(1)
        marks = self.marks(passages * 2 + ((echoes > 0) & (stems > 0)).long())
        return marks + (ids == self.separator).float()[:, None] * context

    def pooled(self, ids: Tensor, states: Tensor) -> Tensor:
        members = (self.passages_of(ids)[None, :] == torch.arange(PASSAGES)[:, None]).float()
        return torch.cat([states[:1], members / members.sum(1, keepdim=True) @ states]).reshape(1, -1)

    def forward(self, briefs: list[Tensor], features: Tensor) -> tuple[Tensor, Tensor]:
        features = F.dropout(features, 0.15, self.training)
        context, precision = self.context(features), next(self.layers.parameters()).dtype
        states = torch.cat([self.embed(ids) for ids in briefs])
        hints = torch.cat([self.hints(ids, context[index : index + 1]) for index, ids in enumerate(briefs)])
        lengths = None
        if self.training:
            lengths = [*map(len, briefs), -len(states) % BLOCK]
            states, hints = (F.pad(part, (0, 0, 0, lengths[-1])).to(precision) for part in (states, hints))
        for depth, layer in enumerate(self.layers):
            states = layer(states + hints if depth == self.frozen else states, lengths)
        apart = states.float().split(lengths)[:-1] if lengths else [states]
        pooled = torch.cat([self.pooled(ids, own) for ids, own in zip(briefs, apart, strict=True)])
        hidden = F.gelu(self.hidden(torch.cat([F.dropout(pooled, 0.1, self.training), 2 * features], 1)))
        return self.action(hidden), self.note(hidden)
