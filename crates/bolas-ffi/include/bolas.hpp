// bolas for C++11 and later: bolas.h with owners, chained setters and your own vector types.
// Licensed under MIT or Apache-2.0, as you choose.
//
// Vectors  Anything with .x and .y, and perhaps .z, goes in. Lists come out in a std::vector of
//          such a type, which allocates nothing once it has grown.
// Errors   Calls return a Result and never throw. Its value() throws a bolas::Error, or where
//          exceptions are off, prints the message and aborts.
// Names    Setters and methods are bolas.h's fields and functions, which are documented there.

#ifndef BOLAS_HPP
#define BOLAS_HPP

#include "bolas/flight.hpp"
#include "bolas/volley.hpp"
#include "bolas/world.hpp"

#undef BOLAS_SETTER

#endif
