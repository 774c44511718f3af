"""A lesson's questions as a PDF: empty for the pupils, or solved for the teacher."""

from functools import partial
from html import escape
from io import BytesIO

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer, Table

from companion.art.colours import FADED, GOLD, INK, JUNGLE, LIME, RED
from companion.core.words import _, language
from companion.kit.document import PAPERS
from companion.kit.pen import BOLD, REGULAR, Pen
from companion.lessons.lesson import Lesson
from companion.lessons.questions import PROSE, WIDTH, Drawing, Question

_NUMBER_WIDTH = 11
_FULL_WIDTH = _NUMBER_WIDTH + WIDTH
_MARGIN = 10
_QUESTION = ParagraphStyle("question", PROSE, fontName=BOLD)
_PLACING = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ("LEFTPADDING", (0, 0), (-1, -1), 0),
    ("RIGHTPADDING", (0, 0), (-1, -1), 0),
    ("TOPPADDING", (0, 0), (-1, -1), 0),
    ("TOPPADDING", (1, 0), (1, 0), 1 * mm),
]


def worksheet(lesson: Lesson, paper: str, solved: bool) -> bytes:
    pdf = BytesIO()
    document = SimpleDocTemplate(
        pdf,
        pagesize=(min(PAPERS[paper]), max(PAPERS[paper])),
        leftMargin=_MARGIN * mm,
        rightMargin=_MARGIN * mm,
        topMargin=_MARGIN * mm,
        bottomMargin=_MARGIN * mm,
        title=_(lesson.title),
        author="Jungle Companion",
        lang=language(),
        invariant=True,
    )
    heading = Drawing(_FULL_WIDTH, 36, partial(_heading, lesson, solved))
    heading.hAlign = "CENTER"
    questions = [_question(n, each, solved) for n, each in enumerate(lesson.questions(), 1)]
    document.build([heading, *questions])
    return pdf.getvalue()


def _heading(lesson: Lesson, solved: bool, pen: Pen) -> None:
    right = _FULL_WIDTH / 2
    with pen.moved((0, 7)):
        pen.panel(_FULL_WIDTH, 22, fill=LIME, radius=6)
        for side, picture in zip((-1, 1), lesson.pictures, strict=True):
            pen.art(picture, 19, (side * (right - 14), 0))
        pen.text(_(lesson.title), 10, colour=JUNGLE, room=_FULL_WIDTH - 56)
    if solved:
        words = _("Answers. Where a box is empty, pupils may answer differently.")
        pen.text(words, 4.4, (0, -11), colour=RED, room=_FULL_WIDTH)
    else:
        pen.text(_("Name"), 4.4, (-2, -11.5), font=REGULAR, anchor=1)
        pen.line((0, -13.5), (right, -13.5), FADED, 0.25)


def _question(number: int, question: Question, solved: bool) -> Flowable:
    """One row of a table, so that it stays on one page."""

    def paint_number(pen: Pen) -> None:
        pen.disc(7.5, fill=GOLD)
        pen.text(str(number), 5, colour=INK)

    body: list[Flowable] = [Paragraph(escape(question.text), _QUESTION)]
    for part in question.parts:
        body += [Spacer(0, 1.5 * mm), part.printed(solved)]
    row = [Drawing(7.5, 7.5, paint_number), body]
    return Table([row], [_NUMBER_WIDTH * mm, WIDTH * mm], style=_PLACING, spaceAfter=3 * mm)
