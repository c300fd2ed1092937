// The DMA controller, which moves words between RAM and a device.
//
// Each device has a channel. While one runs, the CPU waits for the bus whenever it leaves its
// cache. The GPU's channel can follow a linked list: each packet starts with a tag, which holds the
// number of words that follow in its top byte and the next packet's address in the rest.
#pragma once

#include <stdint.h>

namespace nugget::dma {

/// The devices that have a channel.
enum class Channel : uint32_t { gpu = 2, cd = 3, spu = 4, ordering_table = 6 };

/// The most words in one block: the depth of the devices' queues.
inline constexpr uint32_t block_words = 16;

/// The most words after a packet's tag. The controller sends a whole packet without asking again,
/// and a longer one can overflow the GPU's queue on a console.
inline constexpr uint32_t max_packet_words = 14;

/// Ends a linked list.
inline constexpr uint32_t end_of_list = 0xffffff;

/// Stops what an earlier program left running on the channel, and switches the channel on.
void enable(Channel channel);

/// Whether a transfer is under way.
bool busy(Channel channel);

/// Returns when the channel is idle.
void wait(Channel channel);

/// Starts sending `blocks` blocks of `words` words each, at the pace that the device asks for.
void send_blocks(Channel channel, const void* source, uint32_t blocks,
                 uint32_t words = block_words);

/// Starts reading `words` words in one burst.
void receive(Channel channel, void* destination, uint32_t words);

/// Starts sending a linked list of packets to the GPU.
void send_list(const void* first);

/// Makes each entry an empty packet that links to the one before it; the first ends the list.
void clear_ordering_table(uint32_t* table, uint32_t entries);

} // namespace nugget::dma
