// A stand-in for libcuda.so.1, whose "device" is host memory. For a launch it writes the PTX, the
// arguments and all its memory to a file, on which RUN_LAUNCH runs the tests' interpreter of PTX.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "../../addon/cuda-api.h"

namespace {

constexpr CUresult Error(int code) { return static_cast<CUresult>(code); }

int primary_context;
thread_local CUcontext current = nullptr;
std::string failing;
int failure = 0;
// By the upper half of their addresses.
std::map<uint64_t, std::vector<char>> allocations;
uint64_t allocation_count = 0;

char* Locate(CUdeviceptr address, size_t size) {
  auto found = allocations.find(address >> 32);
  size_t offset = address & UINT32_MAX;
  if (found == allocations.end() || offset + size > found->second.size()) return nullptr;
  return found->second.data() + offset;
}

CUresult Move(void* target, const void* source, size_t size) {
  if (target == nullptr || source == nullptr) return Error(1);
  memmove(target, source, size);
  return CUDA_SUCCESS;
}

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

CUresult cuDriverGetVersion(int* version) { return *version = 12040, CUDA_SUCCESS; }

CUresult cuDeviceGetName(char* name, int size, CUdevice) {
  strncpy(name, "Stand-in", size);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  *value = attribute == 17 ? 1 : attribute == 75 ? 8 : 6;
  return Error(attribute != 17 && attribute != 75 && attribute != 76);
}

CUresult cuMemGetInfo_v2(size_t* free, size_t* total) {
  *free = size_t{6} << 30;
  *total = size_t{8} << 30;
  return Enter(__func__);
}

CUresult cuEventCreate(CUevent* event, unsigned) {
  *event = reinterpret_cast<CUevent>(&primary_context);
  return Enter(__func__);
}

CUresult cuEventRecord(CUevent event, CUstream) { return event ? Enter(__func__) : Error(400); }

CUresult cuEventElapsedTime(float* time, CUevent, CUevent) { return *time = 0.5, Enter(__func__); }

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

// Tests steer the stand-in through module texts: "fail FUNCTION CODE".
CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count,
                            CUjit_option* options, void** values) {
  std::string text = static_cast<const char*>(image);
  *module = nullptr;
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
  allocations[++allocation_count].assign(size, 0x5a);
  *address = allocation_count << 32;
  return CUDA_SUCCESS;
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  ENTER();
  return Error(allocations.erase(address >> 32) == 0);
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr target, const void* source, size_t size) {
  ENTER();
  return Move(Locate(target, size), source, size);
}

CUresult cuMemcpyDtoH_v2(void* target, CUdeviceptr source, size_t size) {
  ENTER();
  return Move(target, Locate(source, size), size);
}

CUresult cuMemcpyDtoD_v2(CUdeviceptr target, CUdeviceptr source, size_t size) {
  ENTER();
  return Move(Locate(target, size), Locate(source, size), size);
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned, CUstream,
                        void** parameters, void** extra) {
  ENTER();
  if (extra != nullptr) return Error(1);
  const std::string& ptx = *reinterpret_cast<std::string*>(function);
  FILE* file = fopen(LAUNCH_FILE, "w+b");
  fprintf(file, "%u %u %u %u %u %u\n", grid_x, grid_y, grid_z, block_x, block_y, block_z);
  for (size_t at = 0; (at = ptx.find(".param .b64", at)) != std::string::npos; at++) {
    fprintf(file, "%lld ", *static_cast<long long*>(*parameters++));
  }
  fputc('\n', file);
  for (auto& [id, bytes] : allocations) fprintf(file, "%lu:%zu ", id, bytes.size());
  fprintf(file, "\n%s%c", ptx.c_str(), 0);
  long start = ftell(file);
  for (auto& [id, bytes] : allocations) fwrite(bytes.data(), 1, bytes.size(), file);
  fclose(file);
  if (system(RUN_LAUNCH) != 0) return Error(700);
  file = fopen(LAUNCH_FILE, "rb");
  fseek(file, start, SEEK_SET);
  for (auto& [id, bytes] : allocations) fread(bytes.data(), 1, bytes.size(), file);
  fclose(file);
  return CUDA_SUCCESS;
}
}
