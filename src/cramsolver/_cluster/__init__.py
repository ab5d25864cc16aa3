"""Searches on a Dask cluster. Only a solver that is given a client loads this.

For the length of a call, each worker runs one Dask task, which takes orders from a queue. The
client fills those queues and collects results and facts through `Client.run`. A task for each
order would leave a worker idle for longer than most orders take.

    messages     what passes between the two sides
    station      the worker's side
    link, hub    the client's side: one worker, and all of them
    tree, split  one board on many workers
    batch        many boards, a worker each
"""
