"""One round of this folder's benchmarks in Numba-CUDA. `reference.py NAME SIZE` prints its checksum."""

import math
import sys

import numpy
from numba import cuda


@cuda.jit
def saxpy(n, a, x, y):
    i = cuda.grid(1)
    if i < n:
        y[i] = a * x[i] + y[i]


@cuda.jit
def mandelbrot(n, limit, counts):
    column, row = cuda.grid(2)
    if column < n and row < n:
        cr, ci = 2.5 * column / n - 2.0, 2.5 * row / n - 1.25
        zr, zi, k = 0.0, 0.0, 0
        while k < limit and zr * zr + zi * zi <= 4.0:
            zr, zi = zr * zr - zi * zi + cr, 2.0 * zr * zi + ci
            k += 1
        counts[row * n + column] = k


@cuda.jit
def nbody(n, x, y, z, mass, ax, ay, az):
    i = cuda.grid(1)
    if i < n:
        sx, sy, sz = 0.0, 0.0, 0.0
        for j in range(n):
            dx, dy, dz = x[j] - x[i], y[j] - y[i], z[j] - z[i]
            square = dx * dx + dy * dy + dz * dz + 0.01
            pull = mass[j] / (square * math.sqrt(square))
            sx, sy, sz = sx + dx * pull, sy + dy * pull, sz + dz * pull
        ax[i], ay[i], az[i] = sx, sy, sz


@cuda.jit(device=True)
def normal(d):
    k = 1.0 / (1.0 + 0.2316419 * abs(d))
    series = k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))))
    tail = 0.3989422804014327 * math.exp(-0.5 * d * d) * series
    return 1.0 - tail if d > 0.0 else tail


@cuda.jit
def black_scholes(n, rate, volatility, spot, strike, years, call):
    i = cuda.grid(1)
    if i < n:
        spread = volatility * math.sqrt(years[i])
        d = (math.log(spot[i] / strike[i]) + (rate + 0.5 * volatility * volatility) * years[i]) / spread
        call[i] = spot[i] * normal(d) - strike[i] * math.exp(-rate * years[i]) * normal(d - spread)


@cuda.jit
def matrix_product(n, a, b, c):
    j, i = cuda.grid(2)
    if i < n and j < n:
        total = 0.0
        for k in range(n):
            total += a[i * n + k] * b[k * n + j]
        c[i * n + j] = total


@cuda.jit
def stencil(n, source, target):
    j, i = cuda.grid(2)
    if i < n - 2 and j < n - 2:
        at = (i + 1) * n + j + 1
        target[at] = 0.25 * (source[at - n] + source[at + n] + source[at - 1] + source[at + 1])


@cuda.jit
def reduction(n, x, sums, maxima):
    total, largest = 0, 0
    for i in range(cuda.grid(1), n, cuda.gridsize(1)):
        total += int(x[i])
        largest = max(largest, x[i])
    cuda.atomic.add(sums, cuda.threadIdx.x, total)
    cuda.atomic.max(maxima, cuda.threadIdx.x, largest)


def fill(n, scale=0.0, offset=0.0, kind=numpy.float64):
    return cuda.to_device((numpy.arange(n, dtype=numpy.int64) * 37 % 1009 * scale + offset).astype(kind))


def sample(array):
    return float(array.copy_to_host()[::61].sum())


def line(n):
    return (n + 255) // 256, 256


def square(n):
    return ((n + 31) // 32, (n + 7) // 8), (32, 8)


def run(name, n):
    if name == "saxpy":
        x, y = fill(n, 0.001, 0.5), fill(n, 0.002, 1.5)
        for _ in range(20):
            saxpy[line(n)](n, 0.25, x, y)
        return sample(y)
    if name == "mandelbrot":
        counts = cuda.device_array(n * n, numpy.int32)
        mandelbrot[square(n)](n, 1000, counts)
        return sample(counts)
    if name == "nbody":
        pulls = [cuda.device_array(n) for _ in range(3)]
        bodies = fill(n, 0.01), fill(n, -0.02, 3.0), fill(n, 0.005, 1.0), fill(n, 0.001, 1.0)
        nbody[line(n)](n, *bodies, *pulls)
        return sum(map(sample, pulls))
    if name == "black-scholes":
        options = fill(n, 0.05, 10.0), fill(n, -0.03, 50.0), fill(n, 0.005, 0.25)
        call = cuda.device_array(n)
        for step in range(20):
            black_scholes[line(n)](n, 0.02, 0.105 + 0.01 * step, *options, call)
        return sample(call)
    if name == "matrix-product":
        c = cuda.device_array(n * n)
        matrix_product[square(n)](n, fill(n * n, 0.001, 0.5), fill(n * n, -0.002, 1.5), c)
        return sample(c)
    if name == "stencil":
        a, b = fill(n * n, 0.1), fill(n * n, 0.1)
        for _ in range(100):
            stencil[square(n - 2)](n, a, b)
            a, b = b, a
        return sample(a)
    x, checksum = fill(n, 1, kind=numpy.int32), 0
    for _ in range(20):
        sums, maxima = fill(256, kind=numpy.int64), fill(256, kind=numpy.int64)
        reduction[line(min(n, 1 << 18))](n, x, sums, maxima)
        checksum += int(sums.copy_to_host().sum() + maxima.copy_to_host().max())
    return checksum


print(run(sys.argv[1], int(sys.argv[2])))
