"""Prints Python protobuf's encoding of each [type, hex] on stdin, or null where it refuses the input."""

import json
import sys

from make_wire_cases import encode_again

print(json.dumps([encode_again(*each) for each in json.load(sys.stdin)]))
