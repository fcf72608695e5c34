"""The wire protocol: typed messages, codecs, merge patches and errors. No I/O."""

VERSION = 1
