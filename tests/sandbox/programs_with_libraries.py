"""Ordinary uses of each library that want a thread, a file or a late import, with their output."""

SCIPY = [
    ("from scipy import optimize\nprint(round(optimize.brentq(lambda x: x - 2, 0, 5)))", "2\n"),
    ("import scipy\nprint(scipy.stats.norm.cdf(0), scipy.sparse.eye(3).sum())", "0.5 3.0\n"),
    ("from scipy.stats import qmc\nprint(qmc.Sobol(2).random(4).shape)", "(4, 2)\n"),
    ("import scipy.io, scipy.differentiate", ""),
]
PANDAS = [
    (
        "import pandas as pd\n"
        "print(pd.Timestamp('2024-01-01', tz='UTC').tz_convert('Europe/Istanbul').hour)",
        "3\n",
    ),
    (
        "import numpy as np, pandas as pd\ntext = repr(pd.DataFrame(np.ones((100, 40))))\n"
        "print(text.count('1.0'), len(text.splitlines()))",
        "4000 101\n",
    ),
    ("import pandas as pd\nprint('x' * 200 in repr(pd.Series(['x' * 200])))", "True\n"),
    (
        "import pandas as pd\nleast = 1\n"
        "print(pd.DataFrame({'a': [1, 2]}).query('a > @least').to_csv(), end='')",
        ",a\n1,2\n",
    ),
]
MATPLOTLIB = [
    (
        """
import io, matplotlib.pyplot as plt
plt.style.use("ggplot")
plt.semilogy([1, 100])
plt.title(r"Ağırlık $\\alpha^2$", weight="bold", family="serif")
plt.figure().add_subplot(projection="3d").plot([0], [1], [2])
plt.figure().gca().contourf([[1, 2], [3, 4]])
for number in plt.get_fignums():
    plt.figure(number).savefig(picture := io.BytesIO(), dpi=30)
    print(picture.getvalue()[1:4].decode())
""",
        "PNG\n" * 3,
    ),
]
SKLEARN = [
    (
        """
from sklearn import cluster, datasets, ensemble, model_selection, neighbors
x, y = datasets.load_iris(return_X_y=True)
for model in (
    ensemble.RandomForestClassifier(5, n_jobs=-1),
    ensemble.HistGradientBoostingClassifier(max_iter=5),
    neighbors.KNeighborsClassifier(n_jobs=4),
):
    print(model_selection.cross_val_score(model, x, y, cv=2, n_jobs=2).mean() > 0.8)
print(len(set(cluster.KMeans(3).fit_predict(x))))
""",
        "True\nTrue\nTrue\n3\n",
    ),
]
TORCH = [
    (
        """
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
torch.set_num_threads(8)
model = nn.Sequential(nn.Conv2d(1, 4, 3), nn.Flatten(2), nn.TransformerEncoderLayer(36, 2, 16))
optimiser = torch.optim.AdamW(model.parameters())
for (batch,) in DataLoader(TensorDataset(torch.randn(8, 1, 8, 8)), 4, shuffle=True):
    model(batch).sum().backward()
    optimiser.step()
big = torch.ones(500, 500)
print((big @ big).mean().item(), torch.cuda.is_available(), "..." in repr(torch.ones(2000)))
""",
        "500.0 False False\n",
    ),
]
ORDINARY = {
    "scipy": SCIPY,
    "pandas": PANDAS,
    "matplotlib": MATPLOTLIB,
    "sklearn": SKLEARN,
    "torch": TORCH,
}
