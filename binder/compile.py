"""Run each compiled loop once, so that numba's cache is part of the image."""

from scipy import sparse

import perceptron_nb as pn
from perceptron_nb.base import compiled

compiled.FIRST_SECONDS = compiled.LATER_SECONDS = -1  # compile, however little work there is
data = pn.noisy(100)
for X in (data.X, sparse.csr_matrix(data.X)):
    for algorithm in (pn.perceptron, pn.multiclass):
        algorithm(X, data.y, max_epochs=1)[50]
pn.smo(data)
pn.core_svm(data)
trees = pn.questions().X.tolist()
pn.tree_kernel("ptk")(trees, trees)
sentences = pn.thai_sentences(20)
for method in ("hmm", "perceptron", "crf"):
    pn.segmenter(sentences, method, dictionary=False, epochs=1)
hmm = pn.hmm_forward([0.5, 0.5], [[0.5, 0.5]] * 2, [[0.5, 0.5]] * 2, [0, 1])
print(hmm.posteriors.shape, hmm.log_score(hmm.best_path))
