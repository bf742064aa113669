"""A PIO assembler and state machine, for the instructions the firmware uses: WAIT, JMP and IN."""

from bench import Watcher, bench
from machine import Pin

JMP, WAIT, IN = 0x0000, 0x2000, 0x4000
X, Y = 1, 2
ALWAYS, X_DEC, Y_DEC, PIN = 0, 2, 4, 6
WAIT_FOR_PIN = 1
FIFO_WORDS = 4


class Program:
    """Assembles the function that it decorates."""

    def __init__(self, push_bits: int) -> None:
        self.push_bits = push_bits
        self.words: list[int] = []
        self._labels: dict[str, int] = {}
        self._jumps: dict[int, str] = {}
        self.names = {
            "x": X,
            "y": Y,
            "x_dec": X_DEC,
            "y_dec": Y_DEC,
            "pin": PIN,
            "label": self._label,
            "jmp": self._jmp,
            "wait": self._wait,
            "in_": self._in,
        }

    def __call__(self, function: object) -> "Program":
        scope = function.__globals__  # type: ignore[attr-defined]
        saved = scope.copy()
        # The real assembler hides the module's own names too.
        scope.clear()
        scope.update(self.names)
        function()  # type: ignore[operator]
        scope.clear()
        scope.update(saved)
        for address, name in self._jumps.items():
            self.words[address] |= self._labels[name]
        return self

    def _label(self, name: str) -> None:
        self._labels[name] = len(self.words)

    def _jmp(self, condition: int | str, name: str = "") -> None:
        self._jumps[len(self.words)] = condition if isinstance(condition, str) else name
        self.words.append(JMP | (ALWAYS if isinstance(condition, str) else condition) << 5)

    def _wait(self, level: int, source: int, offset: int) -> None:
        assert source == PIN
        self.words.append(WAIT | level << 7 | WAIT_FOR_PIN << 5 | offset)

    def _in(self, source: int, bits: int) -> None:
        self.words.append(IN | source << 5 | bits % 32)


def asm_pio(*, autopush: bool, push_thresh: int) -> Program:
    assert autopush
    return Program(push_thresh)


def asm_pio_encode(instruction: str, sideset_count: int) -> int:
    program = Program(0)
    exec(instruction, program.names)
    return program.words[0]


class StateMachine(Watcher):
    """Executes the assembled words. It is taken to be far faster than the wires."""

    def __init__(self, number: int, program: Program, *, in_base: Pin, jmp_pin: Pin) -> None:
        self._program = program
        self._in_base, self._jmp_pin = in_base.number, jmp_pin.number
        self._address = 0
        # A restart does not clear them. These are about to wrap, so that most tests cross the wrap.
        self._registers = {X: 3, Y: 2}
        # Of a fixed size, because an interrupt's handler uses it.
        self._fifo, self._pushed, self._pulled = [0] * FIFO_WORDS, 0, 0

    def active(self, on: int) -> None:
        assert on
        bench.watchers.append(self)
        self.follow()

    def follow(self) -> None:
        """Run until a WAIT holds the program."""
        words = self._program.words
        while True:
            word = words[self._address]
            following = (self._address + 1) % len(words)
            if word & 0xE000 == WAIT:
                if bench.level(self._in_base + (word & 31)) != word >> 7 & 1:
                    return
            elif self._jumps(word >> 5):
                following = word & 31
            self._address = following

    def _jumps(self, condition: int) -> bool:
        if condition == ALWAYS:
            return True
        if condition == PIN:
            return bench.level(self._jmp_pin) == 1
        register = {X_DEC: X, Y_DEC: Y}[condition]
        before = self._registers[register]
        self._registers[register] = (before - 1) & 0xFFFFFFFF
        return before != 0

    def exec(self, word: int) -> None:
        bits = word & 31
        assert word & 0xFF00 == IN and bits == self._program.push_bits
        assert self._pushed - self._pulled < FIFO_WORDS
        self._fifo[self._pushed % FIFO_WORDS] = self._registers[word >> 5 & 7] & (1 << bits) - 1
        self._pushed += 1
        bench.in_mid_read()

    def get(self) -> int:
        assert self._pulled < self._pushed
        self._pulled += 1
        return self._fifo[(self._pulled - 1) % FIFO_WORDS]
