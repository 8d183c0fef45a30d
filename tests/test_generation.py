from sem2text.generation import Alternative, Generation, Span, joined


def test_the_pieces_of_a_document_are_joined():
    def piece(best, score, other, loss):
        alternatives = (Alternative(best, score), Alternative(other, score - loss))
        return Generation(best, score, (Span(0, 2, best[:2], "name"),), nbest=alternatives)

    whole = joined(
        [piece("Bo ran.", -1, "Bo has run.", 2), piece("Cy hid.", -2, "Cy's hid.", 1)], 3
    )
    assert [whole.text[span.start : span.end] for span in whole.alignment] == ["Bo", "Cy"]
    assert whole.nbest == (
        ("Bo ran. Cy hid.", -3),
        ("Bo ran. Cy's hid.", -4),
        ("Bo has run. Cy hid.", -5),
    )
