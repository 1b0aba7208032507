// A stand-in for libcuda.so.1, whose "device" is host memory. It cannot run PTX: every launch is
// y[i] = a * x[i] + y[i] on doubles, where `a` is the kernel's one scalar with a fraction.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>

#include "../../addon/cuda-api.h"

namespace {

constexpr CUresult Error(int code) { return static_cast<CUresult>(code); }

int primary_context;
thread_local CUcontext current = nullptr;
std::string failing;
int failure = 0;
int64_t allocations = 0;

CUresult Enter(const char* function) {
  if (current == nullptr) return Error(201);
  return Error(failing == function ? failure : 0);
}

#define ENTER() \
  if (CUresult result = Enter(__func__)) return result

}  // namespace

extern "C" {

#define DECLARE(name, ...) CUresult name(__VA_ARGS__);
CUDA_FUNCTIONS(DECLARE)

CUresult cuInit(unsigned flags) {
  if (getenv("STAND_IN_HAS_NO_DEVICE") != nullptr) return Error(100);
  return Error(flags == 0 ? 0 : 1);
}

CUresult cuGetErrorName(CUresult result, const char** name) {
  *name = result == 2 ? "CUDA_ERROR_OUT_OF_MEMORY" : result == 100 ? "CUDA_ERROR_NO_DEVICE" : nullptr;
  return Error(*name == nullptr);
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  *device = ordinal + 7;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  *context = reinterpret_cast<CUcontext>(&primary_context);
  return Error(device == 7 ? 0 : 101);
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice) { return CUDA_SUCCESS; }

CUresult cuCtxSetCurrent(CUcontext context) {
  current = context;
  return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize() { return Enter(__func__); }

// Tests steer the stand-in through module texts: "fail FUNCTION CODE", and "allocations", for which
// the handle is the number of live allocations.
CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count,
                            CUjit_option* options, void** values) {
  std::string text = static_cast<const char*>(image);
  *module = reinterpret_cast<CUmodule>(allocations);
  if (text == "allocations") return CUDA_SUCCESS;
  if (text.rfind("fail ", 0) == 0) {
    failing = text.substr(5, text.rfind(' ') - 5);
    failure = std::stoi(text.substr(text.rfind(' ')));
    return CUDA_SUCCESS;
  }
  ENTER();
  if (text.find(".entry") == std::string::npos) {
    if (count == 2 && options[0] == 5 && options[1] == 6) {
      strncpy(static_cast<char*>(values[0]), "no entry", reinterpret_cast<size_t>(values[1]));
    }
    return Error(218);
  }
  *module = reinterpret_cast<CUmodule>(new std::string(text));
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  ENTER();
  *function = reinterpret_cast<CUfunction>(module);
  auto* text = reinterpret_cast<std::string*>(module);
  return Error(text->find(std::string(".entry ") + name + "(") == std::string::npos ? 500 : 0);
}

CUresult cuModuleUnload(CUmodule module) {
  ENTER();
  delete reinterpret_cast<std::string*>(module);
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t size) {
  ENTER();
  if (size == 0 || size > UINT32_MAX) return Error(size == 0 ? 1 : 2);
  *address = reinterpret_cast<CUdeviceptr>(malloc(size));
  allocations++;
  return CUDA_SUCCESS;
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  free(reinterpret_cast<void*>(address));
  allocations--;
  return Enter(__func__);
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr target, const void* source, size_t size) {
  ENTER();
  memcpy(reinterpret_cast<void*>(target), source, size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH_v2(void* target, CUdeviceptr source, size_t size) {
  ENTER();
  memcpy(target, reinterpret_cast<void*>(source), size);
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned, CUstream,
                        void** parameters, void** extra) {
  ENTER();
  if (grid_y * grid_z * block_y * block_z != 1 || block_x > 1024 || extra) return Error(1);
  std::istringstream ptx(*reinterpret_cast<std::string*>(function));
  int64_t count = 0;
  double a = 0, *x = nullptr, *y = nullptr;
  for (std::string word, type, name; ptx >> word;) {
    if (word != ".param") continue;
    ptx >> type >> name;
    void* value = *parameters++;
    if (name == "count,") count = *static_cast<int64_t*>(value);
    if (name == "array0_address,") x = *static_cast<double**>(value);
    if (name == "array1_address,") y = *static_cast<double**>(value);
    double scalar = *static_cast<double*>(value);
    if (name.rfind("scalar", 0) == 0 && scalar != std::trunc(scalar)) a = scalar;
  }
  for (int64_t i = 0; i < count && i < int64_t{grid_x} * block_x; i++) y[i] = a * x[i] + y[i];
  return CUDA_SUCCESS;
}
}
