"""The exceptions."""


class Error(Exception):
    """Any failure of puzzledb's. Its message names the cause and the place."""

    __module__ = "puzzledb"

    file: str | None
    """The file at fault, as it was named."""
    line: int | None
    """The line of that file, or of the SQL, from 1."""
    column: int | None
    """The field of a row, or the character of a line of SQL, from 1."""

    def __init__(self, message: str, place: tuple[str | None, int | None, int | None] = (None, None, None)) -> None:
        super().__init__(message)
        self.file, self.line, self.column = place


class InputError(Error, ValueError):
    """A file, a puzzle, a name or an SQL statement is wrong."""

    __module__ = "puzzledb"


class UsageError(Error, ValueError):
    """An argument is unknown, missing, of the wrong type, out of range, or does not apply."""

    __module__ = "puzzledb"


class DatabaseError(Error):
    """The database cannot be used."""

    __module__ = "puzzledb"


class FileError(Error, OSError):
    """Another file cannot be read or written."""

    __module__ = "puzzledb"
