"""What the learner saw and chose, kept for the update, and the minibatches made from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...agents.networks.modules import Inputs
from .transfer import to_device


@dataclass(frozen=True)
class Decisions:
    """Some decisions, with their rows end to end. All but `counts` is on the device."""

    summary: Tensor
    rows: Tensor
    actions: Tensor
    corrections: Tensor
    """Added to each row's score, so that a rare action's row stands for those that were left out."""
    choices: Tensor
    """For each decision: the place of its action, its log-probability, and the place of the script's."""
    counts: Any
    """The rows of each decision."""
    board: Tensor | None = None

    @classmethod
    def join(cls, parts: Sequence[Decisions]) -> Decisions:
        """Several steps' decisions as one. Smaller boards are padded to the largest."""
        boards = [part.board for part in parts if part.board is not None]
        if boards:
            height, width = (max(board.shape[axis] for board in boards) for axis in (2, 3))
            boards = [
                nn.functional.pad(each, (0, width - each.shape[3], 0, height - each.shape[2]))
                for each in boards
            ]
        tensors = zip(*((p.summary, p.rows, p.actions, p.corrections, p.choices) for p in parts), strict=True)
        summary, rows, actions, corrections, choices = map(torch.cat, tensors)
        counts = np.concatenate([part.counts for part in parts])
        return cls(
            summary, rows, actions, corrections, choices, counts, torch.cat(boards) if boards else None
        )

    def minibatch(self, chosen: Any, targets: Any) -> Minibatch:
        """These decisions. `targets` has a column for each: its advantage, its value and its weight."""
        counts, ends = self.counts[chosen], np.cumsum(self.counts)[chosen]
        owners = np.repeat(np.arange(len(chosen)), counts)
        places = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        indices = [chosen, (ends - counts)[owners] + places, owners, places]
        picked, rows, *placing = to_device(indices, self.summary.device, torch.int64)
        inputs = Inputs(
            self.summary.index_select(0, picked),
            self.rows.index_select(0, rows),
            self.actions[rows],
            placing[0],
            placing[1],
            int(counts.max(initial=1)),
            None if self.board is None else self.board[picked],
        )
        [columns] = to_device([targets], self.summary.device)
        return Minibatch(inputs, self.corrections[rows], self.choices[picked].T, columns)


@dataclass(frozen=True)
class Minibatch:
    """What one gradient step reads."""

    inputs: Inputs
    corrections: Tensor
    choices: Tensor
    targets: Tensor
