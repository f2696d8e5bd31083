from tests.engine.files import read_together


def test_names_are_found_after_windows_has_changed_the_line_ends():
    (document,), report = read_together({"d.txt": "Sawa\r\nsasa\r\nAli", "d.ann": "T1\tPER 10 13\tAli\r\n"})
    assert [mention.span for mention in document.mentions] == [(12, 15)]
    assert report.notes == []
