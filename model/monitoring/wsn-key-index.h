// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_KEY_INDEX_H
#define WSN_KEY_INDEX_H

#include "ns3/wsn-key.h"

#include <map>
#include <vector>

namespace ns3::wsn
{

/**
 * Keys that sort themselves only as far as the questions require ("database cracking"): each bound
 * that is asked for partitions the piece in which it falls. A search that halves its range costs
 * O(n) in all, and less when it is repeated on the same keys.
 */
class KeyIndex
{
  public:
    /// Forgets the order, and returns the keys for the caller to overwrite.
    std::vector<Key>& Reset();

    /// Calls @p visit on each key of the range, in no particular order.
    template <typename Visitor>
    void ForEach(KeyRange range, Visitor visit)
    {
        if (range.IsEmpty())
        {
            return;
        }
        const Piece first = Crack(range.from);
        const Piece last = Crack(range.to);
        const Key* keys = m_keys.data();
        for (size_t i = first.begin; i < last.end; ++i)
        {
            if ((i >= first.end && i < last.begin) || range.Contains(keys[i]))
            {
                visit(keys[i]);
            }
        }
    }

  private:
    struct Piece
    {
        size_t begin;
        size_t end;
    };

    /// Keys before the piece are below @p bound, keys after it are not, and it is short.
    Piece Crack(Key bound);

    std::vector<Key> m_keys;
    std::map<Key, size_t> m_cracks; //!< How many keys are below each bound.
};

} // namespace ns3::wsn

#endif // WSN_KEY_INDEX_H
