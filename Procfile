worker: twentynine run
