"""Small model-written files, mostly in formats that the engine reads but does not write."""

import json

ALBANIAN = "Kryeministri tha të mërkurën në Tiranë se çështja e përmbytjeve në Shkodër është zgjidhur."

FORUM = (
    '<?xml version="1.0"?>\r\n<doc id="f1"><post author="Zuberi" id="p1">\n'
    '<quote orig_author="Ali">Arusha ni mji.</quote>\nNiko Dodoma &amp; sawa.</post></doc>'
)
TEI = (
    "<TEI><entry><form><orth>maji</orth></form>"
    '<sense><cit type="trans"><quote>water</quote></cit></sense></entry></TEI>'
)
KAIKKI = json.dumps({"word": "maji", "senses": [{"glosses": ["water"]}]})
CEDICT = "銀行 银行 [yin2] /bank/"
JSON_LEXICON = '{"a": ["b", "PER"]}'
WIKIDATA = '{"id": "Q1", "labels": {"en": {"language": "en", "value": "A"}}, "claims": {}}'
FREEBASE = '<http://rdf.freebase.com/ns/m.1> <http://rdf.freebase.com/ns/type.object.name> "A\\u00e9"@en .'
GEONAMES = "1\tA\tA\t\t1.0\t2.0\tP\tPPL\tTZ\t\t\t\t\t\t5"
LORELEI_KB = "origin\tentity_type\tentityid\tname\nGEO\tGPE\t1\tA"
