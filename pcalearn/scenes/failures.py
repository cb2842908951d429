"""Scenes in which PCA is exact and still misleads: labels, ties, curves and imagined causes."""

import numpy as np
from matplotlib.figure import Figure

from pcalearn import core
from pcalearn.core.principal import principal_axes
from pcalearn.data import misleading
from pcalearn.plots import style
from pcalearn.scenes import marks
from pcalearn.scenes.controls import Slider, steps
from pcalearn.scenes.scene import Readout, Scene


class ClassGap(Scene):
    """Two thin classes move apart, beside the histograms of their scores on PC1."""

    alt = (
        "Left: two long, thin classes, one above the other, and the first principal direction. "
        "Right: their scores on PC1, which overlap completely until the gap is very wide."
    )
    controls = (Slider("gap", "Gap between classes", steps(0, 6, 0.1), 2, caption="{:.1f}"),)
    edges = np.linspace(-7, 7, 29)

    def draw(self, figure: Figure) -> None:
        cloud, counts = figure.subplots(1, 2)
        marks.plane(cloud, 7)
        cloud.set_title("Two classes, and PC1")
        counts.set(xlim=(-7, 7), ylim=(0, 85), xlabel="Score on PC1", ylabel="Points")
        counts.set_title("What is left with k = 1")
        self.classes, self.histograms = [], []
        for (color, marker), dashes, name in zip(
            style.group_styles(2), ("-", "--"), ("lower class", "upper class"), strict=True
        ):
            self.classes.append(marks.dots(cloud, color=color, marker=marker, animated=True))
            self.histograms.append(marks.line(counts, color=color, linestyle=dashes, label=name))
        self.line = marks.line(cloud, color=style.DIRECTION, linewidth=1.6)
        counts.legend(loc="upper center", ncols=2)

    def move(self, gap: float) -> Readout:
        X, labels = misleading.two_bands(gap)
        axes = principal_axes(X)
        scores = axes.scores(X)
        self.line.set_data(*marks.endless(axes.W[:, 0]))
        for label, dots, outline in zip((-1, 1), self.classes, self.histograms, strict=True):
            dots.set_data(*X[labels == label].T)
            counts, _ = np.histogram(scores[labels == label, 0], self.edges)
            outline.set_data(self.edges.repeat(2)[1:-1], counts.repeat(2))
        first, second = np.abs(np.corrcoef(labels, scores.T)[0, 1:])
        return {
            "variance in PC1": f"{axes.ratios[0]:.0%}",
            "correlation of the label with PC1": f"{first:.2f}",
            "with PC2": f"{second:.2f}",
        }


class NearTie(Scene):
    """The first directions of 40 samples from one population, as its eigenvalues draw together."""

    alt = (
        "Left: one sample of 100 points and its first direction. Right: the first directions of "
        "40 such samples, a narrow bundle that opens into a full wheel as the eigenvalues tie."
    )
    controls = (Slider("ratio", "λ₁ ÷ λ₂", steps(1, 4, 0.05), 4, caption="{:.2f}"),)

    def __init__(self) -> None:
        self.noise = np.random.default_rng(0).normal(size=(40, 100, 2))

    def draw(self, figure: Figure) -> None:
        cloud, wheel = figure.subplots(1, 2)
        marks.plane(cloud, 7)
        cloud.set_title("One sample, and its PC1")
        self.points = marks.dots(cloud, animated=True)
        self.line = marks.line(cloud, color=style.DIRECTION, linewidth=1.6)
        marks.plane(wheel, 1.1, "Weight of $x_1$", "Weight of $x_2$")
        wheel.set_title("PC1 of 40 samples")
        self.spokes = marks.line(wheel, color=style.DIRECTION, linewidth=0.8, alpha=0.7)

    def move(self, ratio: float) -> Readout:
        samples = self.noise * [np.sqrt(ratio), 1]
        covariances = (core.covariance_matrix(core.center(X)[0]) for X in samples)
        firsts = np.array([core.eigendecomposition(C)[1][:, 0] for C in covariances])
        self.points.set_data(*samples[0].T)
        self.line.set_data(*marks.endless(firsts[0], samples[0].mean(axis=0)))
        self.spokes.set_data(*marks.segments(-firsts, firsts))
        misses = [core.angle_between(w, core.direction_at(0)) for w in firsts]
        return {"median angle from the x₁ axis": f"{np.median(misses):.0f}°"}


class TurningFace(Scene):
    """One number turns a face, and its first two scores travel along a curve."""

    alt = (
        "Left: a face turned through an angle. Right: the first two scores of all the turned "
        "faces, which lie on a horseshoe, with the present face marked."
    )
    controls = (Slider("angle", "Turn", range(0, 181, 2), 0, caption="{}°", play=True),)

    def __init__(self) -> None:
        self.faces = misleading.turning_face(np.arange(0.0, 181, 2))
        self.scores = principal_axes(self.faces, 2).scores(self.faces)

    def draw(self, figure: Figure) -> None:
        picture, path = figure.subplots(1, 2)
        self.image = picture.imshow(np.zeros((25, 25)), "gray", vmin=0, vmax=1, animated=True)
        picture.set(title="One row of the table")
        picture.set_axis_off()
        marks.plane(path, 1.15 * np.abs(self.scores).max(), "Score on PC1", "Score on PC2")
        path.set_title("All 91 rows")
        marks.dots(path, self.scores)
        self.now = marks.dots(path, color=style.DIRECTION, markersize=12, animated=True)

    def move(self, angle: int) -> Readout:
        row = self.controls[0].position(angle)
        first, second = self.scores[row]
        self.image.set_data(self.faces[row].reshape(25, 25))
        self.now.set_data([first], [second])
        return {"score on PC1": f"{first:z.2f}", "on PC2": f"{second:z.2f}"}


class TwoCauses(Scene):
    """The directions that made a cloud, beside the directions that PCA finds in it."""

    alt = (
        "A cloud shaped like a diamond, twice. Left: the two causes push along its sides. "
        "Right: the principal directions run along its diagonals."
    )

    def draw(self, figure: Figure) -> None:
        causes, pushes = misleading.two_causes()
        X = causes @ pushes
        panels = {
            "What made the data": zip("ab", pushes, (style.RIVAL,) * 2, strict=True),
            "What PCA finds": zip(
                ("w₁", "w₂"), principal_axes(X).W.T, (style.DIRECTION, style.SECOND), strict=True
            ),
        }
        self.arrows = []
        for axes, (title, arrows) in zip(figure.subplots(1, 2), panels.items(), strict=True):
            marks.plane(axes, marks.reach_of(X))
            axes.set_title(title)
            marks.dots(axes, X, alpha=0.3)
            for label, direction, color in arrows:
                self.arrows.append(marks.Arrow(axes, label, color, animated=False))
                self.arrows[-1].point(2.2 * direction)


class WavesFromNothing(Scene):
    """Random walks, and the smooth waves that are their principal directions."""

    alt = (
        "Left: twelve jagged random walks over 100 days. Right: the weights of the first three "
        "components of 500 such walks, which are smooth waves, each faster than the one before."
    )
    size = (8.0, 3.6)

    def draw(self, figure: Figure) -> None:
        X = misleading.random_walks()
        days = np.arange(1, X.shape[1] + 1)
        walks, weights = figure.subplots(1, 2)
        walks.set(title="12 of the 500 rows", xlabel="Day", ylabel="Running total")
        walks.plot(days, X[:12].T, color=style.DATA, linewidth=0.8, alpha=0.7)
        weights.set(
            title="Components of all 500", xlabel="Day", ylabel="Weight", ylim=(-0.17, 0.21)
        )
        self.waves = weights.plot(days, principal_axes(X, 3).W)
        looks = zip((style.DIRECTION, style.SECOND, style.INK), ("-", "--", ":"), strict=True)
        for number, (color, dashes) in enumerate(looks):
            self.waves[number].set(color=color, linestyle=dashes, label=f"PC{number + 1}")
        weights.legend(loc="upper center", ncols=3)
