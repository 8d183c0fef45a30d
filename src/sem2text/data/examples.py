"""The table of examples that every corpus is turned into."""

import pyarrow as pa

SCHEMA = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("text", pa.string()),  # the reference: no markup, straight quotes
        ("mrs", pa.string()),  # scrambled SimpleMRS; null in a corpus of DMRSs or EDSs
        ("graph", pa.string()),  # that MRS as Graph JSON; with spans into `text` in train only
        ("eds", pa.string()),  # its EDS as Graph JSON, with the same nodes
        ("error", pa.string()),  # why the three columns above are null
        # For each node of `graph`: its stored position, and its span in `text` or -1, -1.
        # This reveals word order. In dev and test, no model reads it outside a `stored` run.
        ("stored", pa.list_(pa.list_(pa.int32()))),
    ]
)

NO_RESULT = "no result"
NO_TEXT = "no text"
UNREADABLE = "unreadable MRS"
