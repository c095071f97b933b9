#nullable enable
using System;

namespace Bolas
{
    /// <summary>Bad input, or another reason for which the library refused a call.</summary>
    public sealed class BolasException : Exception
    {
        internal BolasException(Status status, string field, string message) : base(message)
        {
            Status = status;
            Field = field;
        }

        /// <summary>What kind of error it is.</summary>
        public Status Status { get; }

        /// <summary>The field or argument at fault, as the manual spells it, such as "break_force".</summary>
        public string Field { get; }

        /// <summary>The problem continues a sentence that starts with the field's name.</summary>
        internal static BolasException About(string field, string problem, Status status = Status.Invalid) =>
            new BolasException(status, field, $"`{field}` {problem}");
    }
}
