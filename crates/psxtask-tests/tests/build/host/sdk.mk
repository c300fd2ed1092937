# Stands for an SDK that finds dependencies by rules of its own, before it compiles anything.

all: game.elf

game.elf: $(SRCS:.cpp=.o)
	$(CXX) $(SRCS:.cpp=.o) $(LDLIBS) -o $@

%.dep: %.cpp
	$(CXX) $(CXXFLAGS) -M -MT $*.o -MF $@ $<

include $(SRCS:.cpp=.dep)
