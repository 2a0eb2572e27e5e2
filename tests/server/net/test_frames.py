"""However a client's bytes are cut into reads, its messages are the same."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from noughts.protocol import JSON
from noughts.server.net.connection import Connection
from noughts.server.net.frames import short_message
from noughts.server.settings import Settings

SETTINGS = Settings()


def frame(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


PING = frame(b"", Opcode.PING)


def opened():
    """A connection past its handshake, and the messages that it hands on."""
    received = []
    listener = SimpleNamespace(
        settings=SETTINGS,
        unlimited=True,
        dispatcher=SimpleNamespace(receive=lambda _, payload, __: received.append(payload)),
    )
    transport = SimpleNamespace(
        write=lambda data: None,
        write_eof=lambda: None,
        is_closing=lambda: False,
        set_write_buffer_limits=lambda high: None,
    )
    connection = Connection(listener, JSON)
    connection.connection_made(transport)
    assert connection.is_open
    return connection, received


# A payload may itself look like a frame, and must not be taken for one when it comes by itself.
payloads = st.sampled_from([b"", b"a", b"b" * 125, b"c" * 126, b"d" * 300, frame(b"inner")])


@given(messages=st.lists(st.lists(payloads, min_size=1, max_size=3), max_size=6), data=st.data())
@settings(max_examples=500, deadline=None)
def test_messages_arrive_whole_and_in_order(messages, data):
    connection, received = opened()
    unread = b""
    for parts in messages:
        for index, part in enumerate(parts):
            opcode = Opcode.CONT if index else Opcode.BINARY
            # A mask of zeros, so that the payload is on the wire as it is.
            header = frame(part, opcode, index == len(parts) - 1)[: -len(part) - 4]
            pieces = [header + bytes(4), part, *data.draw(st.lists(st.just(PING), max_size=1))]
            for piece in pieces:
                unread += piece
                if unread and data.draw(st.booleans()):
                    connection.data_received(unread)
                    unread = b""
    connection.data_received(unread + PING)
    connection.data_received(frame(b"last"))
    assert received == [*map(b"".join, messages), b"last"]
    assert connection._unparsed == 0, "the next message is read the quick way again"


def test_a_whole_message_in_the_middle_of_a_fragmented_one_is_a_protocol_error():
    connection, received = opened()
    connection.data_received(frame(b"", fin=False))
    connection.data_received(frame(b"other"))
    assert (received, connection.is_open) == ([], False)


def test_text_that_is_not_utf_8_closes_with_1007():
    whole = "é".encode()
    split = frame(whole[:1], Opcode.TEXT, fin=False) + frame(whole[1:], Opcode.CONT)
    for bad in (
        frame(b"\xff", Opcode.TEXT),
        frame(b"a" * 200 + b"\xed\xa0\x80", Opcode.TEXT),
        frame(b"a", Opcode.TEXT, fin=False) + frame(whole[:1], Opcode.CONT),
    ):
        connection, received = opened()
        for data in (frame(whole, Opcode.TEXT), split, frame(b"\xff"), bad + frame(b"later")):
            connection.data_received(data)
        assert received == [whole, whole, b"\xff"]
        assert connection._websocket.close_sent.code == 1007


def test_only_a_plain_masked_frame_is_read_the_quick_way():
    assert short_message(frame(b"move")) == short_message(frame(b"move", Opcode.TEXT)) == b"move"
    unmasked = Frame(Opcode.BINARY, b"12345678").serialize(mask=False)
    reserved_bit = b"\xc2" + frame(b"move")[1:]
    for other in (unmasked, reserved_bit, frame(b"move", Opcode.PING), frame(b"move")[:-1]):
        assert short_message(other) is None
