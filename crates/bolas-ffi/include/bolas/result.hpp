// Errors, with or without exceptions. Include bolas.hpp, not this.

#ifndef BOLAS_RESULT_HPP
#define BOLAS_RESULT_HPP

#include "../bolas.h"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <utility>

#if __cplusplus >= 201703L
#define BOLAS_NODISCARD [[nodiscard]]
#else
#define BOLAS_NODISCARD
#endif

namespace bolas {

// Why a call failed.
class Error : public std::exception {
public:
    // Takes the text of this thread's last failure, unless the status is BOLAS_OK.
    explicit Error(BolasStatus status) : status_(status) {
        if (status != BOLAS_OK) {
            field_ = bolas_error_field();
            message_ = bolas_error_message();
        }
    }

    BolasStatus status() const noexcept { return status_; }
    // The field or argument at fault, such as "mass".
    const std::string &field() const noexcept { return field_; }
    const char *what() const noexcept override { return message_.c_str(); }

private:
    BolasStatus status_;
    std::string field_, message_;
};

// A value or an error. It is true if the call worked.
template <class T = void> class Result;

template <> class BOLAS_NODISCARD Result<void> {
public:
    Result(BolasStatus status) : error_(status) {}

    explicit operator bool() const noexcept { return error_.status() == BOLAS_OK; }
    const Error &error() const noexcept { return error_; }

    // After a failure it throws the error, or where exceptions are off, prints it and aborts.
    void value() const {
        if (*this) return;
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
        throw error_;
#else
        std::fprintf(stderr, "bolas: %s\n", error_.what());
        std::abort();
#endif
    }

private:
    Error error_;
};

template <class T> class BOLAS_NODISCARD Result {
public:
    Result(BolasStatus status, T value) : outcome_(status), value_(std::move(value)) {}

    explicit operator bool() const noexcept { return static_cast<bool>(outcome_); }
    const Error &error() const noexcept { return outcome_.error(); }

    // After a failure these throw the error, or where exceptions are off, print it and abort.
    T &value() & { return outcome_.value(), value_; }
    const T &value() const & { return outcome_.value(), value_; }
    T value() && { return std::move(value()); }
    T *operator->() { return &value(); }
    const T *operator->() const { return &value(); }

private:
    Result<> outcome_;
    T value_;
};

// A record from a call that may find nothing. It is true if something was found.
template <class Record> struct Maybe : Record {
    bool found;

    explicit operator bool() const noexcept { return found; }
};

} // namespace bolas

#undef BOLAS_NODISCARD

#endif
