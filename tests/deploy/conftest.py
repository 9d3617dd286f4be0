from contextlib import ExitStack

import pytest

import stack
from fakes import Names

# Like containers, replicas share a port and differ in their address.
HOSTS = ["127.0.0.2", "127.0.0.3"]


class Cluster:
    def __init__(self, folder, running):
        self.folder, self.run = folder, running.enter_context
        self.replica_port = stack.free_port()
        self.names = self.run(Names(HOSTS))

    def add_replica(self, host, settings):
        return self.run(stack.replica(self.folder, host, self.replica_port, self.redis, settings))

    def add_proxy(self):
        self.proxy = self.run(stack.proxy(self.folder, self.names, self.replica_port))
        stack.wait_for_replicas(self.proxy, HOSTS)


@pytest.fixture
def empty_cluster(tmp_path):
    with ExitStack() as running:
        yield Cluster(tmp_path, running)


@pytest.fixture
def settings():
    """The operator's environment. A test gives its own by parametrizing this name."""
    return {}


@pytest.fixture
def cluster(empty_cluster, settings):
    """Two replicas on one Redis, behind nginx."""
    cluster = empty_cluster
    cluster.redis = cluster.run(stack.redis(cluster.folder))
    cluster.replicas = [cluster.add_replica(host, settings) for host in HOSTS]
    stack.wait_for(lambda: cluster.replicas[0].call("GET", "/readyz").status == 200, "Redis")
    cluster.add_proxy()
    return cluster
