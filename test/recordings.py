"""Reads recordings back with rosbags, which shares no code with the writer."""

from collections import defaultdict

import pytest


def read(path):
    """{topic: [(nanoseconds, message)]}, decoded with ROS 2's own definitions, not the file's."""
    rosbag2 = pytest.importorskip("rosbags.rosbag2", reason="it needs rosbags")
    from rosbags.typesys import Stores, get_types_from_msg, get_typestore

    types, topics = get_typestore(Stores.ROS2_JAZZY), defaultdict(list)
    with rosbag2.Reader(path) as reader:
        for channel in reader.connections:
            for name, fields in get_types_from_msg(channel.msgdef.data, channel.msgtype).items():
                assert fields[1] == types.fielddefs[name][1]
        for channel, stamp, data in reader.messages():
            topics[channel.topic].append((stamp, types.deserialize_cdr(data, channel.msgtype)))
    return topics


def texts(topics, name):
    return [message.data for _, message in topics[f"/log/agent/{name}"]]
