# Builds $(TARGET).elf and $(TARGET).ps-exe. Tested with GNU Make 4.2 and later.
#
# Set before including this file:
#   TARGET         the program's name
#   SRCS           its .cpp, .c and .S files
#   INCLUDES       its include folders
#   GAME_INCLUDES  more of them, for the sources under generated/ and custom/
# Set on the command line:
#   PREFIX         what the cross-compiler's name starts with
#   BUILD          Release, or Debug for unoptimised code with full debug information
#   LAUNCHER       a program that every compile runs through, such as ccache
#   GAME_CPPFLAGS  flags for the sources that see GAME_INCLUDES
#   V=1            shows the commands
# Add to CPPFLAGS, CXXFLAGS and LDFLAGS after including it.

ROOT := $(patsubst %make/psx.mk,%,$(lastword $(MAKEFILE_LIST)))
HASH := \#
# Taken now, since dependency files join the list.
RULES := $(MAKEFILE_LIST) $(ROOT)nugget/mips1.flags $(ROOT)make/cxx.flags
# Make 4.3 reads a file without starting a process.
read = $(if $(filter grouped-target,$(.FEATURES)),$(strip $(file <$1)),$(shell cat $1))

# Without the `;`, Make 4.2 starts no shell and looks for a program named `command`.
ifndef PREFIX
PREFIX := $(if $(shell command -v mipsel-linux-gnu-g++;),mipsel-linux-gnu,mipsel-none-elf)
endif
BUILD ?= Release

OPTIMISE_Release := -O2 -g1
OPTIMISE_Debug := -Og -g
ifndef OPTIMISE_$(BUILD)
$(error BUILD is Release or Debug, not $(BUILD))
endif

# Variables from the environment are meant for the host's compiler, so these replace them.
CC := $(PREFIX)-gcc
CXX := $(PREFIX)-g++
AR := $(PREFIX)-ar
OBJCOPY := $(PREFIX)-objcopy
ARCHFLAGS := $(call read,$(ROOT)nugget/mips1.flags)
CPPFLAGS := $(addprefix -I,$(INCLUDES))
CFLAGS := $(OPTIMISE_$(BUILD)) -Wall -Wextra
CXXFLAGS := $(CFLAGS) $(call read,$(ROOT)make/cxx.flags)
# Debian's libgcc holds instructions that the console lacks, so no library is linked.
# The linker makes tables for each object, and starting them small saves a sixth of its time.
LDFLAGS := -nostdlib -static -Wl,--gc-sections,--build-id=none,--hash-size=251 -T $(ROOT)nugget/psx.ld

# No output names the folder that it was built in, not even the preprocessor's, which caches hash.
PORTABLE := "-fdebug-prefix-map=$$PWD=." -fno-working-directory -pipe
COMPILE.c = $(LAUNCHER) $(CC) $(ARCHFLAGS) $(PORTABLE) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c
# A debugger can stop on each of the game's own lines only where nothing is inlined into them.
STEPPABLE = $(if $(filter -DEPOK_DEBUG_GAME,$(CXXFLAGS)),$(if $(filter generated/classes/% generated/cpp/%,$<),-Og -g -fno-inline))
COMPILE.cpp = $(LAUNCHER) $(CXX) $(ARCHFLAGS) $(PORTABLE) $(CPPFLAGS) $(CXXFLAGS) $(STEPPABLE) -MMD -MP -c

OBJDIR := obj/$(BUILD)
OBJS := $(SRCS:%=$(OBJDIR)/%.o)
ELF := $(TARGET).elf
EXE := $(TARGET).ps-exe

# The engine does not see the game's folders, so no header there can take the place of one it uses.
GAME_OBJS := $(OBJDIR)/generated/%.o $(OBJDIR)/custom/%.o
$(GAME_OBJS): CPPFLAGS += $(addprefix -I,$(GAME_INCLUDES)) $(GAME_CPPFLAGS)
# An event with an empty body must name its parameters, for the scripts that override it.
$(GAME_OBJS): CXXFLAGS += -Wno-unused-parameter

# What runs rarely, or once through and so mostly waits for the instruction cache, is made small.
SMALL := $(addprefix nugget/nugget/,clock dma gpu interrupts pads port) \
  $(addprefix runtime/epok/core/,actor lifetime operands report scene system world) \
  $(addprefix runtime/epok/graphics3d/,components view) \
  $(addprefix runtime/epok/drivers/,frame main textures debug/crash debug/mailbox) \
  $(addprefix runtime/epok/drivers/graphics3d/,meshes viewer clipping fog lights)
ifeq ($(BUILD),Release)
$(SMALL:%=$(OBJDIR)/$(ROOT)%.cpp.o): CXXFLAGS += -Os -fschedule-insns -fsched-pressure -frename-registers
$(OBJDIR)/generated/engine_classes.cpp.o: CXXFLAGS += -Os
endif

MAKEFLAGS += --no-builtin-rules $(if $(filter output-sync,$(.FEATURES)),--output-sync=target)
.SUFFIXES:
.DELETE_ON_ERROR:
.PHONY: all clean
ifndef V
.SILENT:
endif

all: $(EXE)

ifdef LUA_MODE
include $(ROOT)make/lua.mk
endif

# psxtask sets HASHED. It has compared contents, removed what is stale and made the folders, so
# Make builds the missing files that it names and need not weigh timestamps.
ifndef HASHED
ANNOUNCE = echo "  $@"; mkdir -p $(@D)
$(ELF): $(OBJS) $(LUA_ARCHIVE) $(ROOT)nugget/psx.ld
$(OBJS): $(RULES)
-include $(OBJS:.o=.d)
endif

$(OBJDIR)/%.cpp.o: %.cpp
	$(ANNOUNCE)
	$(COMPILE.cpp) $< -o $@

$(OBJDIR)/%.c.o: %.c
	$(ANNOUNCE)
	$(COMPILE.c) $< -o $@

# A launcher would cache the result without knowing which files `.incbin` read. There is no debug
# information, since the assembler cannot leave a folder with `=` in its name out of it.
$(OBJDIR)/%.S.o: %.S
	$(ANNOUNCE)
	$(CC) $(ARCHFLAGS) $(PORTABLE) $(CPPFLAGS) -MMD -MP -c $< -o $@

$(ELF):
	$(ANNOUNCE)
	$(CXX) $(ARCHFLAGS) $(LDFLAGS) $(MORE_LDFLAGS) $(OBJS) $(LUA_ARCHIVE) -o $@

$(EXE): $(ELF)
	$(ANNOUNCE)
	$(OBJCOPY) -O binary $< $@

# For a program with its own start-up code. library.mk asks for this.
$(OBJDIR)/libgame.a: $(OBJS) $(LUA_OBJS)
	$(ANNOUNCE)
	rm -f $@
	$(AR) qcs $@ $^

clean:
	rm -rf obj $(ELF) $(EXE)
