"""What a table's screens may ask of the browser that they run in."""

from typing import Protocol


class BrowserControls(Protocol):
    """Some of these open the browser's own dialogs, so they must be called from a tap."""

    def use_gyroscope(self, on: bool) -> None: ...

    def pick_deck(self) -> None:
        """Ask for a plane deck's sheet and pictures, and keep the deck."""

    def delete_deck(self, deck_id: str) -> None: ...

    def pick_backup(self) -> None:
        """Ask for a backup, and put it in place of the saved games."""

    def can_undo_restore(self) -> bool: ...

    def undo_restore(self) -> None: ...

    def can_install(self) -> bool:
        """Whether `install` can add it to the Home Screen. On an iPhone only the user can."""

    def install(self) -> None: ...
