include ../library/make/library.mk

CXXFLAGS := -std=c++20 -fno-rtti $(PSXTASK_CPPFLAGS)

host: main.cpp $(PSXTASK_LIBRARY)
	$(CXX) $(CXXFLAGS) $^ -o $@
