import pytest


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A real Dask scheduler with two worker processes, on loopback only."""
    import dask
    from distributed import LocalCluster

    # The scheduler's own retries would only repeat ours, at seconds a restart.
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as running,
    ):
        yield running
