"""The result of `analyze`."""

from dataclasses import dataclass, replace

from cramsolver._model.pickles import pickled_by_name
from cramsolver._model.reason import reason
from cramsolver._model.results import Findings, Solution
from cramsolver._notation.move import as_move
from cramsolver._picture.scene import Scene


@pickled_by_name
@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(Findings):
    """A `Solution`, with the length of the game, the regions, and every move, best first."""

    @property
    def reason(self) -> str:
        """Why the player to move wins or loses, in plain words. It says only what is proved."""
        return reason(self)

    def _scene(self) -> Scene:
        scene = Solution._scene(self)
        caption = list(scene.caption)
        if self.winner is not None:
            caption.append(self.reason)
        if unproved := sum(value.wins is None for value in self.moves):
            caption.append(f"Unproved: {unproved:,} of {len(self.moves):,} moves.")
        return replace(
            scene,
            winning=[as_move(value.move) for value in self.moves if value.wins],
            regions=[(r.cells, r.nimber) for r in self.regions if len(r.cells) > 1],
            caption=caption,
        )
