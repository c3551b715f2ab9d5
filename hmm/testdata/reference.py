"""Writes hmmlearn's answers for small models of every family.

    python reference.py > reference.jsonl      (hmmlearn 0.3.3)
"""
import json

import numpy as np
from hmmlearn import hmm

STATES, SYMBOLS, DIMENSIONS, COMPONENTS, LENGTHS, UPDATES = 3, 4, 2, 2, [45, 15], 3
rng = np.random.default_rng(1)


def distributions(*shape):
    return (rng.multinomial(100 - 10 * shape[-1], np.ones(shape[-1]) / shape[-1], shape[:-1]) + 10) / 100


def covariances(form, *counts):
    if form in ("spherical", "diag"):
        return rng.uniform(1, 2, counts + (DIMENSIONS,) * (form == "diag")).round(2)
    roots = rng.normal(size=(counts[:-1] if form == "tied" else counts) + (DIMENSIONS, DIMENSIONS)).round(1)
    return (roots @ roots.swapaxes(-1, -2) + np.eye(DIMENSIONS)).round(2)


def describe(model):
    if isinstance(model, hmm.CategoricalHMM):
        emission = {"type": "categorical", "probabilities": model.emissionprob_}
    elif isinstance(model, hmm.PoissonHMM):
        emission = {"type": "poisson", "rates": model.lambdas_}
    elif isinstance(model, hmm.MultinomialHMM):
        emission = {"type": "multinomial", "probabilities": model.emissionprob_}
    elif isinstance(model, hmm.GMMHMM):
        emission = {"type": "gmm", "covariance": model.covariance_type, "weights": model.weights_,
                    "means": model.means_, "covariances": model.covars_}
    else:
        stored = model._covars_  # covars_ would expand every form to full matrices
        if model.covariance_type == "spherical" and stored.ndim == 2:
            stored = stored[:, 0]
        emission = {"type": "gaussian", "covariance": model.covariance_type, "means": model.means_, "covariances": stored}
    return {"start": model.startprob_, "transition": model.transmat_, "emission": emission}


def recentre(model, old_means):
    """GMMHMM takes covariances about the old means. Move them to the new ones."""
    shift = model.means_ - old_means
    outer = shift[..., :, None] * shift[..., None, :]
    model.covars_ = model.covars_ - {
        "full": outer,
        "tied": (model.weights_[..., None, None] * outer).sum(axis=1),
        "diag": shift**2,
        "spherical": (shift**2).mean(axis=-1),
    }[model.covariance_type]


def report(name, model, options=None):
    model.startprob_, model.transmat_ = distributions(STATES), distributions(STATES, STATES)
    data = model.sample(sum(LENGTHS), random_state=1)[0].round(2)
    data = data.reshape(len(data), -1)
    first = data[:LENGTHS[0]]
    log_probability, path = model.decode(first)
    case = {"name": name, "options": options or {}, "model": describe(model), "sequences": np.split(data, LENGTHS[:1]),
            "score": model.score(first), "logProbability": log_probability, "path": path,
            "posterior": model.predict_proba(first), "history": []}
    for _ in range(UPDATES):
        case["history"].append(model.score(data, LENGTHS))
        old_means = getattr(model, "means_", None)
        model.fit(data, LENGTHS)
        if isinstance(model, hmm.GMMHMM):
            recentre(model, old_means)
    case["history"].append(model.score(data, LENGTHS))
    case["fitted"] = describe(model)
    print(json.dumps(case, default=np.ndarray.tolist, separators=(",", ":")))


def categorical(**priors):
    model = hmm.CategoricalHMM(STATES, n_features=SYMBOLS, n_iter=1, init_params="", **priors)
    model.emissionprob_ = distributions(STATES, SYMBOLS)
    return model


def gaussian(form, covars_prior=0, **options):
    model = hmm.GaussianHMM(STATES, form, covars_prior=covars_prior, n_iter=1, init_params="", **options)
    model.n_features = DIMENSIONS
    model.means_, model.covars_ = rng.normal(0, 2, (STATES, DIMENSIONS)).round(1), covariances(form, STATES)
    return model


def mixture(form):
    model = hmm.GMMHMM(STATES, COMPONENTS, covariance_type=form, n_iter=1, init_params="")
    model.weights_, model.covars_ = distributions(STATES, COMPONENTS), covariances(form, STATES, COMPONENTS)
    model.means_ = rng.normal(0, 2, (STATES, COMPONENTS, DIMENSIONS)).round(1)
    return model


def poisson(scale):
    model = hmm.PoissonHMM(STATES, n_iter=1, init_params="")
    model.lambdas_ = (scale + np.sqrt(scale) * rng.uniform(-1, 3, (STATES, DIMENSIONS))).round(1)
    return model


def multinomial(trials):
    model = hmm.MultinomialHMM(STATES, n_trials=trials, n_iter=1, init_params="")
    model.emissionprob_ = distributions(STATES, SYMBOLS)
    return model


report("categorical", categorical())
report("categorical with priors", categorical(startprob_prior=2, transmat_prior=3, emissionprob_prior=1.5),
       {"Prior": {"Start": 1, "Transition": 2, "Emission": 0.5}})
for form in ("spherical", "diag", "tied", "full"):
    report(f"gaussian {form}", gaussian(form))
    report(f"gmm {form}", mixture(form))
report("gaussian with priors", gaussian("diag", covars_prior=6, covars_weight=4, means_prior=1, means_weight=2),
       {"Prior": {"Mean": [1, 1], "MeanWeight": 2, "Variance": 2, "VarianceWeight": 3}})
report("gaussian with fixed covariances", gaussian("full", params="tm"), {"Fixed": {"Start": True, "Covariances": True}})
report("poisson", poisson(3))
report("poisson with large counts", poisson(5000))
report("multinomial", multinomial(20))
