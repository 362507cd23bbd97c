// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title The ENS labels that a contract can tell are normal
library Labels {
    /// @dev The longest label that DNS encoding carries.
    uint256 private constant MAX_LENGTH = 63;

    /// @notice Whether `label` is lower-case letters, digits and inner hyphens, and unchanged by ENSIP-15.
    function isValid(bytes calldata label) internal pure returns (bool) {
        uint256 length = label.length;
        if (length == 0 || length > MAX_LENGTH) return false;
        if (label[0] == "-" || label[length - 1] == "-") return false;
        // ENSIP-15 reserves this shape, which is punycode's "xn--".
        if (length > 3 && label[2] == "-" && label[3] == "-") return false;

        for (uint256 i; i < length; ++i) {
            bytes1 char = label[i];
            if (!((char >= "a" && char <= "z") || (char >= "0" && char <= "9") || char == "-")) return false;
        }
        return true;
    }
}
