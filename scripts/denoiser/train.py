"""Trains the denoiser's mask on generated pictures, and writes its weights.

    python3 scripts/denoiser/train.py resources/denoise/weights.f32

It needs NumPy and PyTorch. app/steps/denoise/method.h describes the model and the file.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from pictures import blurred, pictures, smoothed_noise
from torch import Tensor, nn
from torch.nn import functional

STEPS = 20_000
CROP = 64
GREY, COLOURED = 12, 4  # crops in a batch
PHOTONS, CAMERA = 0.08, 0.4  # a kind of noise is drawn from 0 to 1; the rest is white


def cosine_basis() -> Tensor:
    """From a block's pixels, row by row, to its orthonormal cosine spectrum."""
    k = torch.arange(8.0)
    line = torch.cos(torch.pi * (k[:, None] + 0.5) * k / 8) / 2
    line[:, 0] /= 2 ** 0.5
    return torch.kron(line, line)


BASIS = cosine_basis()
NOT_MEAN = (torch.arange(64) > 0).float()


def spectra(planes: Tensor) -> Tensor:
    return planes.unfold(1, 8, 4).unfold(2, 8, 4).flatten(3) @ BASIS


def overlapped(blocks: Tensor) -> Tensor:
    count, rows, columns, _ = blocks.shape
    quarters = [quarter for half in blocks.view(count, rows, columns, 2, 4, 2, 4).unbind(3)
                for quarter in half.unbind(4)]
    cells = torch.stack([functional.pad(quarter, (0, 0, 0, 0, i % 2, 1 - i % 2, i // 2, 1 - i // 2))
                         for i, quarter in enumerate(quarters)]).sum(0)
    return cells.transpose(2, 3).reshape(count, 4 * rows + 4, 4 * columns + 4)


class Stage(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(3 * 64, 64)
        self.guided = nn.Linear(64, 64)
        self.shaped = nn.Linear(64, 64, bias=False)
        self.neighbours = nn.Conv2d(64, 64, 3, padding=1, groups=64)
        self.second = nn.Linear(64, 64)
        self.gains = nn.Linear(64, 64)
        self.shares = nn.Linear(64, 64)
        with torch.no_grad():
            self.neighbours.weight.mul_(0.3)[:, 0, 1, 1] += 1
            self.shares.bias.fill_(-1.5)

    def forward(self, noisy: Tensor, before: Tensor, guide: Tensor | None, noise: Tensor) -> Tensor:
        """`noise` holds each bin's level, then a variance's part that is fixed and one that grows."""
        own = spectra(noisy)
        bins = noise[:, None, None, :64]
        variance = noise[:, None, None, 64:65] + noise[:, None, None, 65:] * own[..., :1].clamp(min=0) / 8
        scale = NOT_MEAN / (bins * variance.sqrt())
        guess = (own if before is noisy else spectra(before)) * scale
        size = torch.log1p(2 * guess.abs())
        features = self.first(torch.cat([torch.log1p((own * scale) ** 2), size, size * guess.sign()], 3))
        shape = bins.log()
        features = features + self.shaped(shape - shape.mean(3, keepdim=True))
        if guide is not None:
            features = features + self.guided(torch.log1p((spectra(guide) * scale) ** 2))
        features = self.neighbours(features.relu().permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        features = self.second(features.relu()).relu()
        gains = torch.maximum(self.gains(features).sigmoid(), 1 - NOT_MEAN)
        shares = self.shares(features).sigmoid() + 1e-4
        return overlapped((own * gains) @ BASIS.T * shares) / overlapped(shares)

    def numbers(self) -> Tensor:
        """Matrices have a row of 64 outputs for each input."""
        layers = self.first, self.guided, self.shaped, self.neighbours, self.second, self.gains, self.shares
        return torch.cat([layer.weight.flatten(1).T for layer in layers]
                         + [layer.bias[None] for layer in layers if layer.bias is not None])


class Denoiser(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.rough, self.fine = Stage(), Stage()

    def forward(self, noisy: Tensor, guide: Tensor | None, noise: Tensor) -> Tensor:
        """The result lacks two pixels on every side, which moves the second grid."""
        inner = (slice(None), slice(2, -2), slice(2, -2))
        rough = self.rough(noisy, noisy, guide, noise)
        result: Tensor = self.fine(noisy[inner], rough[inner], None if guide is None else guide[inner], noise)
        return result


class Lessons:
    """Noisy crops with their truth."""

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.pictures = torch.from_numpy(pictures(random, 900))
        self.soft = torch.from_numpy(np.stack([blurred(one, random.uniform(0.4, 1.4))
                                               for one in self.pictures.numpy()]))
        self.grains = torch.from_numpy(np.stack([smoothed_noise(random, 192) for _ in range(300)]))
        self.levels = spectra(self.grains).square().mean((1, 2)).sqrt()

    def crop(self, planes: Tensor) -> Tensor:
        y, x = self.random.integers(0, 192 - CROP, 2)
        return planes[..., y:y + CROP, x:x + CROP]

    def spoilt(self, clean: Tensor, kind: float, sigma: float) -> tuple[Tensor, Tensor, Tensor]:
        if kind < PHOTONS:
            clean = (clean - clean.quantile(self.random.uniform(0, 0.7))).clamp(min=0) + 2
            photon = sigma ** 2 / 100
            law = torch.tensor([photon ** 2 / 16, photon])
            return torch.poisson(clean / photon) * photon, clean, torch.cat([torch.ones(64), law])
        grain, levels = torch.randn(CROP, CROP), torch.ones(64)
        if kind < CAMERA:
            index = self.random.integers(len(self.grains))
            grain, levels, sigma = self.crop(self.grains[index]), self.levels[index], sigma / 3.5
            # A camera's noise is uneven, and can only be measured roughly.
            uneven = functional.interpolate(torch.randn(1, 1, 3, 3), (CROP, CROP), mode="bilinear")[0, 0]
            grain = grain * (0.17 * uneven + self.random.normal(0, 0.12)).exp()
        return clean + sigma * grain, clean, torch.cat([sigma * levels, torch.tensor([1.0, 0.0])])

    def batch(self) -> tuple[list[Tensor], list[Tensor]]:
        """Of lightness, and of the colour that goes with its first crops."""
        grey, colour = [], []
        for index in range(GREY):
            sigma = float(np.exp(self.random.uniform(np.log(6), np.log(60))))
            kind = self.random.uniform(PHOTONS, 0.52) if index < COLOURED else self.random.random() ** 0.6
            # A lens and a colour mosaic leave less fine detail than a picture that was scaled down has.
            source = self.soft if PHOTONS < kind < CAMERA and self.random.random() < 0.75 else self.pictures
            clean = self.crop(source[self.random.integers(len(source))])
            clean = clean.rot90(int(self.random.integers(4)), (1, 2))
            grey.append(self.spoilt(clean[0], kind, sigma))
            if index < COLOURED:
                colour.append(self.spoilt(clean[1], kind, sigma * self.random.uniform(0.3, 1)))
        return [torch.stack(part) for part in zip(*grey)], [torch.stack(part) for part in zip(*colour)]


def log_errors(result: Tensor, clean: Tensor) -> Tensor:
    return ((result[:, 4:-4, 4:-4] - clean[:, 6:-6, 6:-6]).square().mean((1, 2)) + 0.5).log()


def orthogonal(step: Tensor) -> Tensor:
    """With its singular values brought near 1, which trains matrices several times as fast as Adam."""
    step = step / (step.norm() + 1e-12)
    for _ in range(5):
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    return step


def train(steps: int) -> Denoiser:
    torch.manual_seed(1)
    lessons, model = Lessons(np.random.default_rng(1)), Denoiser()
    momenta = {weights: torch.zeros_like(weights) for weights in model.parameters() if weights.ndim == 2}
    adam = torch.optim.Adam([weights for weights in model.parameters() if weights.ndim != 2])
    for step in range(steps):
        (noisy, clean, noise), (noisy_colour, clean_colour, colour_noise) = lessons.batch()
        grey = model(noisy, None, noise)
        guide = functional.pad(grey[:COLOURED].detach(), (2, 2, 2, 2), "replicate")
        colour = model(noisy_colour, guide, colour_noise)
        model.zero_grad()
        (log_errors(grey, clean).sum() + 0.5 * log_errors(colour, clean_colour).sum()).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        rate = min((step + 1) / 100, 1 - step / steps)
        adam.param_groups[0]["lr"] = 3e-3 * rate
        adam.step()
        with torch.no_grad():
            for weights, momentum in momenta.items():
                momentum.lerp_(weights.grad, 0.05)
                weights.mul_(1 - 2e-4 * rate)
                weights.sub_(orthogonal(momentum.lerp(weights.grad, 0.05)), alpha=0.01 * rate)
        if step % 500 == 0:
            print(f"step {step} of {steps}", file=sys.stderr)
    return model


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    trained = train(STEPS)
    numbers = torch.cat([trained.rough.numbers(), trained.fine.numbers()]).detach().numpy()
    Path(sys.argv[1]).write_bytes(numbers.astype("<f4").tobytes())
