// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {GroupKey, Signature} from "../../src/interfaces/Types.sol";
import {Frost} from "../../src/libraries/Frost.sol";
import {COMMITTEE, Deployed, GROUP_SEED} from "../support/Deployed.sol";
import {Signing} from "../support/Signing.sol";
import {VM} from "../support/Vm.sol";

contract VerifyTest is Deployed {
    uint256 private constant P = Signing.P;
    uint256 private constant N = Signing.N;

    /// @dev Appendix E.5. Its message is four bytes, so it goes to the library behind `verify`.
    function testAcceptsTheVectorOfRfc9591() public view {
        GroupKey memory key = GroupKey(0xf37c34b66ced1fb51c34a90bdae006901f10625cc06c4f64663b0eae87d87b4f, 0);
        uint256 rx = 0x05b6d04d3774c8929413e3c76024d54149c372d57aae62574ed74319b5ea14d0;
        Signature memory sig =
            Signature(rx, Signing.yOf(rx, 0), 0xc65dde8492a7471437e6c2fe3da49b90d23f642b5c6dbe7e36089f096dd97324);

        VM.assertTrue(Frost.isValidKey(key));
        VM.assertTrue(Frost.verify(key, "test", sig));
        VM.assertFalse(Frost.verify(key, "tesu", sig));
    }

    function testAcceptsKeysOfEitherParityAndTellsThemApart(uint128 seed, bytes32 digest) public {
        for (uint8 parity; parity < 2; ++parity) {
            uint256 next = seed;
            while (Signing.groupKey(next).yParity != parity) ++next;
            GroupKey memory key = Signing.groupKey(next);
            Signature memory sig = Signing.schnorr(next, digest);

            VM.assertTrue(committees.verify(_registerCommittee(key), digest, sig));
            VM.assertFalse(committees.verify(_registerCommittee(GroupKey(key.x, 1 - parity)), digest, sig));
        }
    }

    function testRefusesAnyFlippedBit(bytes32 digest, uint8 bit) public view {
        Signature memory sig = Signing.schnorr(GROUP_SEED, digest);
        uint256 mask = 1 << bit;
        VM.assertFalse(committees.verify(COMMITTEE, digest ^ bytes32(mask), sig));
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(sig.rx ^ mask, sig.ry, sig.z)));
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(sig.rx, sig.ry ^ mask, sig.z)));
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(sig.rx, sig.ry, sig.z ^ mask)));
    }

    function testRefusesMirroredAndDegenerateSignatures(bytes32 digest) public view {
        Signature memory sig = Signing.schnorr(GROUP_SEED, digest);
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(sig.rx, P - sig.ry, N - sig.z)));
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(sig.rx, sig.ry, 0)));
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(sig.rx, sig.ry, N)));
        VM.assertFalse(committees.verify(COMMITTEE, digest, Signature(0, 0, 0)));
    }

    function testAnUnknownCommitteeHasSignedNothing(uint32 committeeId, bytes32 digest) public view {
        VM.assume(committeeId != COMMITTEE);
        VM.assertFalse(committees.verify(committeeId, digest, Signing.schnorr(GROUP_SEED, digest)));
    }
}
