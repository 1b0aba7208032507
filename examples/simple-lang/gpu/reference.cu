// The benchmarks of this folder in CUDA C, with the same algorithms and block sizes.
// `reference NAME SIZE` prints the first round's checksum and the median time of a launch in ms.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define IN const double* __restrict__
#define OUT double* __restrict__
#define X static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)
#define Y static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y)

__global__ void saxpy(int n, double a, IN x, OUT y) {
  int i = X;
  if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void mandelbrot(int n, int limit, int* counts) {
  int column = X, row = Y;
  if (column >= n || row >= n) return;
  double cr = 2.5 * column / n - 2.0, ci = 2.5 * row / n - 1.25, zr = 0, zi = 0;
  int k = 0;
  for (; k < limit && zr * zr + zi * zi <= 4.0; k++) {
    double next = zr * zr - zi * zi + cr;
    zi = 2.0 * zr * zi + ci;
    zr = next;
  }
  counts[row * n + column] = k;
}

__global__ void nbody(int n, IN x, IN y, IN z, IN mass, OUT ax, OUT ay, OUT az) {
  int i = X;
  if (i >= n) return;
  double sx = 0, sy = 0, sz = 0;
  for (int j = 0; j < n; j++) {
    double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
    double square = dx * dx + dy * dy + dz * dz + 0.01;
    double pull = mass[j] / (square * sqrt(square));
    sx += dx * pull;
    sy += dy * pull;
    sz += dz * pull;
  }
  ax[i] = sx;
  ay[i] = sy;
  az[i] = sz;
}

// CUDA's exp and log fuse products with sums, which JavaScript cannot.
struct Native {
  static __device__ double Exp(double x) { return exp(x); }
  static __device__ double Log(double x) { return log(x); }
};

// Those of Perigord's runtime, step by step.
struct Portable {
  static constexpr double kLn2High = 0.6931471805592082, kLn2Low = 7.371002565167799e-13;

  static __device__ double Exp(double x) {
    if (!(fabs(x) < 750)) return x > 0 ? INFINITY : x < 0 ? 0 : x;
    double k = x * M_LOG2E + 6755399441055744.0 - 6755399441055744.0;
    double exact = x - k * kLn2High, rest = 0 - k * kLn2Low;
    double r = exact + rest, r2 = r * r, r4 = r2 * r2;
    double first = 1. / 6 + r * (1. / 24) + r2 * (1. / 120 + r * (1. / 720));
    double second = 1. / 5040 + r * (1. / 40320) + r2 * (1. / 362880 + r * (1. / 3628800));
    double third = 1. / 39916800 + r * (1. / 479001600) + r2 * (1. / 6227020800);
    double tail = r2 * (0.5 + r * (first + r4 * (second + r4 * third))), head = 1 + exact;
    return Scale(head + (1 - head + exact + rest + tail), static_cast<int>(k));
  }

  static __device__ double Log(double x) {
    if (!(x > 0 && x < INFINITY)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int k = x >= 0x1p-1022 ? ExponentOf(x) : ExponentOf(x * 0x1p64) - 64;
    double f = Scale(x, -k) - 1, s = f / (2 + f), half = 0.5 * f * f;
    double z = s * s, z2 = z * z, z4 = z2 * z2;
    double first = 2. / 7 + z * (2. / 9) + z2 * (2. / 11 + z * (2. / 13));
    double second = 2. / 15 + z * (2. / 17) + z2 * (2. / 19 + z * (2. / 21));
    double tail = 2. / 5 + z * (first + z4 * (second + z4 * (2. / 23 + z * (2. / 25))));
    double small = s * (half + z * (2. / 3) + z * z * tail) + k * kLn2Low;
    return k * kLn2High + (f - (half - small));
  }

  static __device__ int ExponentOf(double x) { return (__double2hiint(x) - 0x3fe6a09e) >> 20; }

  static __device__ double PowerOfTwo(int k) { return __hiloint2double((k + 1023) << 20, 0); }

  static __device__ double Scale(double x, int k) {
    if (k > -1023 && k < 1024) return x * PowerOfTwo(k);
    return x * PowerOfTwo(k >> 1) * PowerOfTwo((k + 1) >> 1);
  }
};

template <class Math>
__device__ double normal(double d) {
  double k = 1.0 / (1.0 + 0.2316419 * fabs(d));
  double series = k * (0.31938153 + k * (-0.356563782 +
                  k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
  double tail = 0.3989422804014327 * Math::Exp(-0.5 * d * d) * series;
  return d > 0.0 ? 1.0 - tail : tail;
}

template <class Math>
__global__ void black_scholes(int n, double rate, double volatility, IN spot, IN strike, IN years,
                              OUT call) {
  int i = X;
  if (i >= n) return;
  double spread = volatility * sqrt(years[i]);
  double drift = (rate + 0.5 * volatility * volatility) * years[i];
  double d = (Math::Log(spot[i] / strike[i]) + drift) / spread;
  call[i] = spot[i] * normal<Math>(d) -
            strike[i] * Math::Exp(-rate * years[i]) * normal<Math>(d - spread);
}

__global__ void matrix_product(int n, IN a, IN b, OUT c) {
  int j = X, i = Y;
  if (i >= n || j >= n) return;
  double sum = 0;
  for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
  c[i * n + j] = sum;
}

__global__ void stencil(int n, IN from, OUT to) {
  int j = X + 1, i = Y + 1, at = i * n + j;
  if (i >= n - 1 || j >= n - 1) return;
  to[at] = 0.25 * (from[at - n] + from[at + n] + from[at - 1] + from[at + 1]);
}

__global__ void reduction(int n, const int* __restrict__ x, unsigned long long* sums, int* maxima) {
  long long sum = 0;
  int largest = 0;
  for (int i = X; i < n; i += gridDim.x * blockDim.x) {
    sum += x[i];
    largest = max(largest, x[i]);
  }
  atomicAdd(sums + threadIdx.x, static_cast<unsigned long long>(sum));
  atomicMax(maxima + threadIdx.x, largest);
}

void check(cudaError_t result) {
  if (result == cudaSuccess) return;
  fprintf(stderr, "%s\n", cudaGetErrorString(result));
  exit(1);
}

template <class T = double>
T* fill(int n, double scale = 0, double offset = 0) {
  std::vector<T> host(n);
  for (int i = 0; i < n; i++) host[i] = static_cast<T>((i * 37LL % 1009) * scale + offset);
  T* device;
  check(cudaMalloc(&device, n * sizeof(T)));
  check(cudaMemcpy(device, host.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

template <class T>
std::vector<T> fetch(const T* device, int n) {
  std::vector<T> host(n);
  check(cudaMemcpy(host.data(), device, n * sizeof(T), cudaMemcpyDeviceToHost));
  return host;
}

template <class T>
double sample(const T* device, int n, int step = 61) {
  std::vector<T> host = fetch(device, n);
  double sum = 0;
  for (int i = 0; i < n; i += step) sum += host[i];
  return sum;
}

std::vector<float> times;

template <class Kernel, class... Arguments>
void launch(Kernel kernel, int columns, int rows, Arguments... arguments) {
  dim3 block = rows == 1 ? dim3(256) : dim3(32, 8);
  dim3 grid((columns + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
  cudaEvent_t started, ended;
  check(cudaEventCreate(&started));
  check(cudaEventCreate(&ended));
  check(cudaEventRecord(started));
  kernel<<<grid, block>>>(arguments...);
  check(cudaGetLastError());
  check(cudaEventRecord(ended));
  check(cudaDeviceSynchronize());
  times.push_back(0);
  check(cudaEventElapsedTime(&times.back(), started, ended));
}

double run(const std::string& name, int n) {
  if (name == "saxpy") {
    double *x = fill(n, 0.001, 0.5), *y = fill(n, 0.002, 1.5);
    for (int step = 0; step < 20; step++) launch(saxpy, n, 1, n, 0.25, x, y);
    return sample(y, n);
  }
  if (name == "mandelbrot") {
    int* counts = fill<int>(n * n);
    launch(mandelbrot, n, n, n, 1000, counts);
    return sample(counts, n * n);
  }
  if (name == "nbody") {
    double *ax = fill(n), *ay = fill(n), *az = fill(n);
    launch(nbody, n, 1, n, fill(n, 0.01, 0), fill(n, -0.02, 3), fill(n, 0.005, 1),
           fill(n, 0.001, 1), ax, ay, az);
    return sample(ax, n) + sample(ay, n) + sample(az, n);
  }
  if (name == "black-scholes" || name == "black-scholes-native") {
    auto kernel = name == "black-scholes" ? black_scholes<Portable> : black_scholes<Native>;
    double *spot = fill(n, 0.05, 10), *strike = fill(n, -0.03, 50), *years = fill(n, 0.005, 0.25);
    double* call = fill(n);
    for (int step = 0; step < 20; step++) {
      launch(kernel, n, 1, n, 0.02, 0.105 + 0.01 * step, spot, strike, years, call);
    }
    return sample(call, n);
  }
  if (name == "matrix-product") {
    double* c = fill(n * n);
    launch(matrix_product, n, n, n, fill(n * n, 0.001, 0.5), fill(n * n, -0.002, 1.5), c);
    return sample(c, n * n);
  }
  if (name == "stencil") {
    double *a = fill(n * n, 0.1), *b = fill(n * n, 0.1);
    for (int step = 0; step < 100; step++, std::swap(a, b)) launch(stencil, n - 2, n - 2, n, a, b);
    return sample(a, n * n);
  }
  int* x = fill<int>(n, 1);
  double checksum = 0;
  for (int step = 0; step < 20; step++) {
    auto* sums = fill<unsigned long long>(256);
    int* maxima = fill<int>(256);
    launch(reduction, std::min(n, 1 << 18), 1, n, x, sums, maxima);
    std::vector<int> largest = fetch(maxima, 256);
    checksum += sample(sums, 256, 1) + *std::max_element(largest.begin(), largest.end());
  }
  return checksum;
}

int main(int count, char** arguments) {
  if (count != 3) return fprintf(stderr, "Usage: reference NAME SIZE\n"), 2;
  double checksum = 0;
  for (int round = 0; round < 5; round++) checksum = run(arguments[1], atoi(arguments[2]));
  std::sort(times.begin(), times.end());
  printf("%.17g %g\n", checksum, times[times.size() / 2]);
}
