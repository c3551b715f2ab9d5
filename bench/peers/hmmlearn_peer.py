"""Times hmmlearn on one model and sequence, and prints seconds and answers as JSON.

    python hmmlearn_peer.py MODEL.json OBSERVATIONS UPDATES RUNS
"""
import json
import logging
import sys
import time

import numpy as np
from hmmlearn import hmm

logging.getLogger("hmmlearn.hmm").setLevel(logging.ERROR)  # every MultinomialHMM announces that its meaning once changed


def build(spec, updates):
    states, emission = len(spec["start"]), spec["emission"]
    common = dict(n_iter=updates, tol=-np.inf, init_params="", implementation="scaling")
    if emission["type"] == "categorical":
        model = hmm.CategoricalHMM(states, n_features=len(emission["probabilities"][0]), **common)
        model.emissionprob_ = np.array(emission["probabilities"])
    elif emission["type"] == "poisson":
        model = hmm.PoissonHMM(states, **common)
        model.lambdas_ = np.array(emission["rates"])
    elif emission["type"] == "multinomial":
        model = hmm.MultinomialHMM(states, n_trials=emission["trials"], **common)
        model.emissionprob_ = np.array(emission["probabilities"])
    else:
        if emission["type"] == "gaussian":
            model = hmm.GaussianHMM(states, emission["covariance"], covars_prior=0, **common)
        else:
            model = hmm.GMMHMM(states, len(emission["weights"][0]), covariance_type=emission["covariance"], **common)
            model.weights_ = np.array(emission["weights"])
            model._init = lambda *_: None  # it would run k-means and then discard the result
        model.means_ = np.array(emission["means"])
        model.n_features = model.means_.shape[-1]
        model.covars_ = np.array(emission["covariances"])
    model.startprob_, model.transmat_ = np.array(spec["start"]), np.array(spec["transition"])
    return model


def main(model_path, data_path, updates, runs):
    with open(model_path, encoding="utf-8") as file:
        spec = json.load(file)
    data = np.loadtxt(data_path, delimiter=",", ndmin=2, dtype=float if "means" in spec["emission"] else int)

    def fastest(operation):
        times = []
        for _ in range(int(runs)):
            model = build(spec, int(updates))
            start = time.perf_counter()
            answer = operation(model)
            times.append(time.perf_counter() - start)
        return {"seconds": min(times), "answer": answer}

    results = {
        "score": fastest(lambda model: model.score(data)),
        "Viterbi": fastest(lambda model: model.decode(data)[0]),
        "EM": fastest(lambda model: model.fit(data).monitor_.history[-1]),
    }
    json.dump(results, sys.stdout)


main(*sys.argv[1:])
