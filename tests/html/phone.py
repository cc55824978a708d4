"""Checks of how an open page fits a phone. Each returns what is wrong, as a list of texts."""

from browser import PageTest

BROKEN_WORDS = """(() => {
    const broken = [];
    const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      for (const {0: word, index} of texts.currentNode.data.matchAll(/[\\w+,]{2,24}/g)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map((box) => box.y)).size > 1) broken.push(word);
      }
    }
    return broken;
  })()"""

HIDDEN_CELLS = """[...document.querySelectorAll('td')]
    .filter((cell) => cell.getBoundingClientRect().right >
        cell.closest('.scroll').getBoundingClientRect().right + 1)
    .map((cell) => cell.textContent)"""

# An element is out of sight if its top or its bottom is off the screen, or is covered.
OUT_OF_SIGHT = """[...arguments].filter((selector) => {
    const element = document.querySelector(selector);
    const {x, width, top, bottom} = element.getBoundingClientRect();
    return [top + 1, bottom - 1].some(
        (y) => !element.contains(document.elementFromPoint(x + width / 2, y)));
  })"""


def use_phone(test: PageTest) -> None:
    """A table needs one frame to be measured, and another to be laid out again."""
    test.use_screen("phone")
    test.settle()
    test.settle()


def unreadable_texts(test: PageTest) -> list[str]:
    """The words that break across lines, and the cells beyond the right edge of their table."""
    use_phone(test)
    return [*test.evaluate(BROKEN_WORDS), *test.evaluate(HIDDEN_CELLS)]


def out_of_sight(test: PageTest, *selectors: str) -> list[str]:
    """The selectors whose elements cannot be seen whole without scrolling."""
    use_phone(test)
    return list(test.evaluate(OUT_OF_SIGHT, *selectors))
