"""Typed Boolean expressions, read into a truth table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from unicodedata import normalize

import numpy as np
from lark import Lark, ParseTree, Token, UnexpectedInput, UnexpectedToken

from perceptron.learning.progress import checkpoint
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.limits import Limits, check_limit

LONGEST_EXPRESSION = 2_000
DEEPEST_EXPRESSION = 50

# From the loosest binding to the tightest.
GRAMMAR = r"""
start: (NAME "=")? same
?same: implies (SAME implies)*
?implies: either (IMPLIES implies)?
?either: differ ((OR | NOR) differ)*
?differ: both (XOR both)*
?both: negation ((AND | NAND) negation)*
?negation: NOT negation | atom
?atom: NAME | TRUE | FALSE | "(" same ")"

SAME.2: /(iff|xnor)\b/i | "<->" | "<=>" | "==" | "↔" | "⇔" | "≡"
IMPLIES.2: /implies\b/i | "->" | "=>" | "→" | "⇒"
OR.2: /or\b/i | "||" | "|" | "∨" | "+"
NOR.2: /nor\b/i | "↓"
XOR.2: /xor\b/i | "^" | "⊕" | "⊻" | "!="
AND.2: /and\b/i | "&&" | "&" | "∧" | "*" | "·"
NAND.2: /nand\b/i | "↑"
NOT.2: /not\b/i | /!(?!=)/ | "¬" | "~"
TRUE.2: /(true|1)\b/i
FALSE.2: /(false|0)\b/i
NAME: /[^\W\d]\w*/
%ignore /\s+/
"""

LONGEST_NAME = 40
OPERATORS: dict[str, Callable[[Array, Array], Array]] = {
    "SAME": lambda a, b: a == b,
    "IMPLIES": lambda a, b: ~a | b,
    "OR": lambda a, b: a | b,
    "NOR": lambda a, b: ~(a | b),
    "XOR": lambda a, b: a ^ b,
    "AND": lambda a, b: a & b,
    "NAND": lambda a, b: ~(a & b),
}


class ExpressionError(InputError):
    """A syntax error. `line` and `column` count from 1."""

    def __init__(self, problem: str, line: int, column: int) -> None:
        super().__init__(f"Line {line}, character {column}: {problem}", "logic")
        self.line, self.column = line, column


@dataclass(frozen=True)
class TruthTable:
    input_names: list[str]
    output_names: list[str]
    inputs: Array  # from all ones down to all zeros
    targets: Array  # one row an output


def all_rows(inputs: int) -> Array:
    return (np.arange(2**inputs)[::-1, None] >> np.arange(inputs)[::-1]) & 1


def read_logic(text: str, limits: Limits) -> TruthTable:
    """One line an output, such as `carry = A and B`. Letter case never matters."""
    if len(text) > 2 * limits.outputs * LONGEST_EXPRESSION:  # before it is cut into lines
        check_limit(LONGEST_EXPRESSION, "characters in an expression", len(text), "logic")
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not lines:
        raise InputError("Type an expression, such as A and not B.", "logic")
    limits.check("outputs", len(lines), "logic")
    trees = [_parse(number, line) for number, line in lines]
    names = [str(tree.children[0]) if len(tree.children) > 1 else "" for tree in trees]

    spellings: dict[str, str] = {}
    earlier: set[str] = set()
    for name, tree in zip(names, trees, strict=True):
        for token in _names_in(tree.children[-1]):
            if token.casefold() not in earlier:
                spellings.setdefault(token.casefold(), str(token))
        earlier.add(name.casefold())
    if not spellings:
        raise InputError("Name at least one input, such as A.", "logic")
    limits.check("logic_inputs", len(spellings), "logic")

    keys = sorted(
        spellings, key=lambda key: re.sub(r"\d+", lambda n: n[0].zfill(40), normalize("NFKC", key))
    )
    inputs = all_rows(len(keys))
    known = dict(zip(keys, inputs.T.astype(bool), strict=True))
    targets = []
    for name, tree in zip(names, trees, strict=True):
        if name and name.casefold() in known:
            raise InputError(f"“{name}” already names an input or an output.", "logic")
        targets.append(np.broadcast_to(_value(tree.children[-1], known), len(inputs)))
        known[name.casefold()] = targets[-1]  # a later line may build on this one
    return TruthTable([spellings[key] for key in keys], names, inputs, np.array(targets, np.int8))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic")


def _parse(number: int, line: str) -> ParseTree:
    checkpoint()
    check_limit(LONGEST_EXPRESSION, "characters in an expression", len(line), "logic")
    brackets = np.cumsum([(letter == "(") - (letter == ")") for letter in line])
    check_limit(
        DEEPEST_EXPRESSION, "levels of nesting in an expression", int(brackets.max()), "logic"
    )
    try:
        tree = _parser().parse(line)
    except UnexpectedInput as error:
        raise _syntax_error(error, number, line) from None
    depths: dict[int, int] = {}
    for node in tree.iter_subtrees():  # leaves first
        depths[id(node)] = 1 + max(depths.get(id(child), 0) for child in node.children)
    check_limit(
        DEEPEST_EXPRESSION, "levels of nesting in an expression", depths[id(tree)] - 1, "logic"
    )
    for name in _names_in(tree):
        if len(name) > LONGEST_NAME:
            problem = f"a name has at most {LONGEST_NAME} characters."
            raise ExpressionError(problem, number, name.column or 1)
    return tree


def _syntax_error(error: UnexpectedInput, number: int, line: str) -> ExpressionError:
    if not isinstance(error, UnexpectedToken):
        problem = f"“{line[error.column - 1]}” is not part of an expression."
        return ExpressionError(problem, number, error.column)
    wants_input = "NAME" in error.expected
    if error.token.type == "$END":
        problem = "an input is missing at the end." if wants_input else "a “)” is missing."
        return ExpressionError(problem, number, len(line.rstrip()) + 1)
    if wants_input:
        problem = f"an input is missing before “{error.token}”."
    elif error.token == ")":
        problem = "this “)” closes nothing."
    else:
        problem = f"a word such as “and” or “or” is missing before “{error.token}”."
    return ExpressionError(problem, number, error.column)


def _names_in(node: ParseTree | Token) -> list[Token]:
    if isinstance(node, Token):
        return [node] if node.type == "NAME" else []
    return [name for child in node.children for name in _names_in(child)]


def _value(node: ParseTree | Token, known: dict[str, Array]) -> Array:
    if isinstance(node, Token):
        return known[node.casefold()] if node.type == "NAME" else np.array(node.type == "TRUE")
    if node.data == "negation":
        return ~_value(node.children[1], known)
    operators = [OPERATORS[token.type] for token in node.children[1::2] if isinstance(token, Token)]
    first, *others = (_value(child, known) for child in node.children[::2])
    return reduce(
        lambda left, pair: pair[0](left, pair[1]), zip(operators, others, strict=True), first
    )
